"""SessionStart: records where the work begins, and tells the agent what it will be held to."""

from collections.abc import Iterator
from pathlib import Path

from scorecard import formula
from scorecard.agent.hooks.base import record_start
from scorecard.agent.hooks.project import project_root, starting_folder
from scorecard.agent.hooks.protocol import Answer, Event, tell_agent
from scorecard.agent.hooks.session import Memory, Session
from scorecard.agent.hooks.settings import config_from, read_settings, strictness_in_environment
from scorecard.agent.hooks.survey import survey
from scorecard.config import Config
from scorecard.dashboard import running_address
from scorecard.report.view import context, headline
from scorecard.rules import DEFAULT_GATES
from scorecard.store import Store
from scorecard.text import printable

_AT_THE_END = {
    "strict": "A change that fails is sent back to be fixed",
    "warn": "A change that fails gets a warning",
    "advisory": "A change that fails is reported to the user",
}


def answer(event: Event) -> Answer:
    root = Path(project_root(starting_folder(event.cwd)))
    session = Session.open(str(root), event.text("session_id"))
    if session and _is_a_beginning(event.text("source"), session):
        seen = survey(session)
        session.start, session.memory = record_start(session, seen), Memory(survey=seen.key)
        session.save()
        session.forget_old_sessions()
    config = config_from(read_settings(root))
    at_the_end = _at_the_end(config) if session else "Git does not track this project, so no change can be judged."
    return tell_agent(event, "\n".join([_thresholds(config), at_the_end, *_news(root)]))


def _is_a_beginning(source: str, session: Session) -> bool:
    """Work that is resumed or compacted is still the same work."""
    return source in ("startup", "clear") or (session.start is None and source != "compact")


def _thresholds(config: Config) -> str:
    limit = config.gates.crap_threshold
    needs = {cc: formula.percent_needed(cc, limit) for cc in (6, 10, 15, 20)}
    examples = "".join(f" Complexity {cc} needs {share}% coverage." for cc, share in needs.items() if share)
    return (
        f"this project has a quality gate. A new function, or one made more complex, fails above a CRAP of {limit:g} "
        f"(complexity^2 x (1 - coverage)^3 + complexity).{examples}"
    )


def _at_the_end(config: Config) -> str:
    strictness = strictness_in_environment() or config.agent.strictness
    listed = DEFAULT_GATES if config.gates.fail_on is None else config.gates.fail_on
    gates = dict.fromkeys(gate for gate in (*listed, "integrity") if gate != "none")
    return (
        f"When a task ends, what has changed since the session began is checked, committed or not: {', '.join(gates)}. "
        f"{_AT_THE_END[strictness]} ({strictness} mode). Looser settings, deleted tests and new suppressions fail it."
    )


def _news(root: Path) -> Iterator[str]:
    if card := Store(root).last_scorecard():
        yield printable(f"Last verdict: {card.verdict} ({headline(card)}; {', '.join(context(card))}).")
    if address := running_address(root):
        yield f"The dashboard is at {address}"

"""Stop and SubagentStop: whether the agent may finish."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from scorecard.agent.hooks.project import is_inside, project_root, repository_top, starting_folder
from scorecard.agent.hooks.protocol import SILENCE, Answer, Event, block, tell_agent, tell_user
from scorecard.agent.hooks.session import Session, Start
from scorecard.agent.hooks.settings import PROJECT_FILES, config_from, read_settings, strictness_in_environment
from scorecard.agent.hooks.survey import survey
from scorecard.agent.registration import STOP_BUDGET_SECS
from scorecard.config import Strictness
from scorecard.errors import ScorecardError
from scorecard.text import decode, printable

MOST_BLOCKS = 3
_NO_GIT = "no verdict: git does not track this project, so the agent's change cannot be told from the rest."
_WHAT_NOW = (
    "The task can end once these are fixed. Looser settings, deleted tests and suppressions fail the gate too. "
    "A finding that this work did not cause, or a change that the user asked for, is for the user to decide."
)


def answer(event: Event) -> Answer:
    chosen, deadline = strictness_in_environment(), time.monotonic() + STOP_BUDGET_SECS
    try:
        sessions = list(_sessions(event))
        for session in sessions:
            _bring_up_to_date(session, deadline)
    except ScorecardError as error:
        return tell_user(printable(f"no verdict on this change, so it is unchecked: {error}"))
    answers = [_answer(event, session, chosen) for session in sessions] or [tell_user(_NO_GIT)]
    return max(answers, key=lambda reply: (reply.code, len(reply.output or ())))


def _sessions(event: Event) -> Iterator[Session]:
    """The project in which the session began, wherever the agent is now; and a working tree that it has moved to."""
    name, began_in = event.text("session_id"), os.path.realpath(starting_folder(event.cwd))
    first = Session.open(project_root(began_in), name)
    if first:
        yield first
    here = repository_top(os.path.realpath(event.cwd))
    if here in (None, repository_top(began_in)) or not (other := Session.open(str(here), name)):
        return
    if first is None and is_inside(str(here), began_in):  # a folder of repositories
        yield other
    elif first and _common_folder(first) == _common_folder(other):
        other.start = other.start or _in_new_worktree(first.start)
        yield other


def _common_folder(session: Session) -> str:
    return os.path.realpath(session.git.folder / str(session.git.ask("rev-parse", "--git-common-dir")))


def _in_new_worktree(start: Start | None) -> Start | None:
    """It has none of the first one's uncommitted changes."""
    return replace(start, tree=start.head, branch="", unstored={}) if start and start.head else None


def _bring_up_to_date(session: Session, deadline: float) -> None:
    seen = survey(session)
    if seen.key != session.memory.survey:
        import signal

        from scorecard.agent.hooks.judging import judge

        for number in (signal.SIGTERM, signal.SIGHUP):  # so that the project's tools are stopped too
            signal.signal(number, signal.default_int_handler)
        session.memory = judge(session, seen, deadline)
        session.try_to_save()


def _answer(event: Event, session: Session, chosen: Strictness | None) -> Answer:
    judgement = session.memory.judgement
    if judgement.verdict != "fail":
        return SILENCE if judgement.verdict == "pass" else tell_user(judgement.summary)
    strictness, report = chosen or _strictness(session), f"{judgement.summary}\n{judgement.details}"
    if strictness == "strict":
        if _count(event, session, strictness) <= MOST_BLOCKS:
            return block(f"{report}\n{_WHAT_NOW}")
        return tell_user(f"giving up after {MOST_BLOCKS} blocks with no change between; {judgement.summary}")
    if strictness == "warn" and not event.flag("stop_hook_active") and _count(event, session, strictness) == 1:
        return tell_agent(event, f"{report}\nThis is a warning: the task may end as it is.", user=judgement.summary)
    return tell_user(judgement.summary)


def _count(event: Event, session: Session, strictness: Strictness) -> int:
    """How often this agent has heard this judgement, this time included. Uncounted blocks would never end."""
    listener = f"{strictness} {event.name} {event.text('agent_id')}"
    times = session.memory.told.get(listener, 0) + 1
    session.memory = replace(session.memory, told=session.memory.told | {listener: times})
    return times if session.try_to_save() or not event.flag("stop_hook_active") else MOST_BLOCKS + 1


def _strictness(session: Session) -> Strictness:
    """Work that began under `strict` ends under it."""
    present = read_settings(session.root)
    modes = []
    for settings in (present, session.start.settings if session.start else present | _committed_settings(session)):
        with suppress(ScorecardError):
            modes.append(config_from(settings).agent.strictness)
    return "strict" if "strict" in modes else next(iter(modes), "warn")


def _committed_settings(session: Session) -> dict[str, str]:
    from scorecard.agent.hooks.base import files_at

    return {name: decode(data) for name, data in files_at(session.git, "HEAD", session.prefix, PROJECT_FILES).items()}

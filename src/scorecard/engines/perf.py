"""Hints about loops that do needless work. They cost the efficiency score, and fail no gate."""

from collections.abc import Iterator, Sequence

from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.facts import FileFacts
from scorecard.model import Check, Finding
from scorecard.rules import finding
from scorecard.workspace.layout import Role

_MESSAGES = {
    "nested_loop": "All of `{}` is searched for each item of the outer loop",
    "clone_in_loop": "`{}` is copied in each round of a loop that does not change it",
}


def _shipped(subject: Subject) -> list[str]:
    languages = {language for pack in subject.packs for language in pack.languages}
    own = (source for source in subject.inventory.sources if source.role is Role.SHIPPED and not source.excluded)
    return [source.path for source in own if source.language in languages and subject.scope.holds(source.path)]


def _run(subject: Subject, facts: Facts) -> Sequence[Check]:
    return [Check("perf", findings=tuple(found for path in _shipped(subject) for found in hints_in(facts[path])))]


def hints_in(file: FileFacts) -> Iterator[Finding]:
    for hint in () if file.test else file.hints:
        row = None if hint.row is None else file.functions[hint.row]
        if not (row and (row.test or row.ignored)):
            message, symbol = _MESSAGES[hint.kind].format(hint.subject), row.symbol if row else None
            yield finding(f"perf.{hint.kind}", message, file=file.path, line=hint.line, symbol=symbol)


ENGINE = StaticEngine(["perf"], _run, want=["hints"], also_parse=_shipped)

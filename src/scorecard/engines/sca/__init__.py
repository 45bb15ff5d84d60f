"""Holds each import against the project's manifests. What a manifest means is the pack's knowledge."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts, Import
from scorecard.model import Check, Finding
from scorecard.pack import Missing, Nothing, Pack, Resolution, Resolve, Unresolved
from scorecard.rules import finding, unavailable
from scorecard.workspace.layout import Role

_SAMPLE = re.compile(
    r"(^|/)(_*fixtures?_*|test[-_]?data|__snapshots__|data|cases|samples|resources|templates?|examples?|ui)/"
)
"""Under a test folder these hold inputs, whose imports need not resolve."""
_MAX_NAMED = 5


def _files(subject: Subject, pack: Pack) -> list[str]:
    return [
        source.path
        for source in subject.inventory.sources
        if source.language in pack.languages
        and (source.role is Role.SHIPPED or (source.role is Role.TEST and not _SAMPLE.search(source.path)))
        and not source.excluded
        and "{{" not in source.path
        and subject.scope.holds(source.path)
    ]


def _all_files(subject: Subject) -> list[str]:
    return [path for pack in subject.packs if pack.imports for path in _files(subject, pack)]


def _idle(subject: Subject) -> str | None:
    if not any(pack.imports for pack in subject.packs):
        return f"imports are not checked for {' or '.join(pack.name for pack in subject.packs)} projects"
    return None if _all_files(subject) else "no source file is in scope"


def _run(subject: Subject, facts: Facts) -> list[Check]:
    checks: list[Check] = []
    for pack in subject.packs:
        if pack.imports and (paths := _files(subject, pack)):
            checks += _checks(pack.imports(subject.project_for(pack)), [facts[path] for path in paths])
    return checks


def _checks(resolve: Resolve, files: Sequence[FileFacts]) -> Iterator[Check]:
    answers = [
        (file.path, found, _answer(resolve, file, found))
        for file in files
        for found in file.imports
        if not (found.optional or found.typing_only)
    ]
    idle = [answer for _, _, answer in answers if isinstance(answer, Nothing)]
    if idle and len(idle) == len(answers):
        yield Check("sca", "skipped", idle[0].reason)
    else:
        yield from _judged(answers)


def _answer(resolve: Resolve, file: FileFacts, found: Import) -> Resolution:
    """A manifest that cannot be read costs this gate, and not the whole run."""
    try:
        return resolve(file, found)
    except (ScorecardError, OSError) as error:
        return Missing(str(error).removesuffix(". Correct the file."), "Correct the file.")


def _judged(answers: Sequence[tuple[str, Import, Resolution]]) -> Iterator[Check]:
    findings: dict[tuple[str, str], Finding] = {}
    doubts: dict[Missing, set[str]] = defaultdict(set)
    for path, found, answer in answers:
        if isinstance(answer, Unresolved):
            findings.setdefault((path, answer.name), _finding(path, found, answer))
        elif isinstance(answer, Missing):
            doubts[answer].add(found.module)
    yield Check("sca", findings=tuple(findings.values()))
    for doubt, modules in doubts.items():
        named = ", ".join(sorted(modules)[:_MAX_NAMED]) + (" and others" if len(modules) > _MAX_NAMED else "")
        yield unavailable("sca", f"{doubt.reason}, so {named} could not be checked", doubt.fix)


def _finding(path: str, found: Import, answer: Unresolved) -> Finding:
    return finding(
        "sca.undeclared_dependency" if answer.exists else "sca.hallucinated_import",
        answer.message,
        file=path,
        line=found.line,
        action=answer.fix,
        evidence={"module": found.module, "name": answer.name, "manifest": answer.manifest},
    )


ENGINE = StaticEngine(("sca",), _run, want=("imports", "namespaces"), also_parse=_all_files, idle=_idle)

"""Holds each import against the project's manifests. What a manifest means is the pack's knowledge."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts, Import
from scorecard.model import Check, Finding
from scorecard.pack import Missing, Nothing, Pack, Resolution, Resolve, Unresolved
from scorecard.rules import finding, unavailable

_MAX_NAMED = 5
_WIDESPREAD = 3
_Answer = tuple[str, Import, Resolution]


def _files(subject: Subject, pack: Pack) -> list[str]:
    """Shipped code and tests. A path with `{{` in it is a template's."""
    project = subject.project_for(pack)
    excluded = {source.path for source in subject.inventory.sources if source.excluded}
    paths = filter(subject.scope.holds, [*project.sources, *project.test_code])
    return [path for path in paths if path not in excluded and "{{" not in path]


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
            resolve = pack.imports(subject.project_for(pack), _neighbours(subject))
            checks += _checks(resolve, [facts[path] for path in paths])
    return checks


def _neighbours(subject: Subject) -> list[str]:
    """The files of the tree's other projects, by their path from this one."""
    project = subject.workspace
    tree = subject.tree or project
    folders = project.root.relative_to(tree.root).parts
    prefix = "".join(f"{folder}/" for folder in folders)
    outside = ["../" * len(folders) + file for file in tree.files if not file.startswith(prefix)]
    return [*outside, *(file for file in project.files if not project.owns(file))]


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
        yield from _judged(_without_guesses(answers))


def _answer(resolve: Resolve, file: FileFacts, found: Import) -> Resolution:
    """A manifest that cannot be read costs this gate, and not the whole run."""
    try:
        return resolve(file, found)
    except (ScorecardError, OSError) as error:
        return Missing(str(error).removesuffix(". Correct the file."), "Correct the file.")


def _without_guesses(answers: Sequence[_Answer]) -> Iterator[_Answer]:
    """A name that several files rely on is far more likely a declared package's than made up."""
    users: dict[str, set[str]] = defaultdict(set)
    for path, found, answer in answers:
        if isinstance(answer, Unresolved) and answer.doubt:
            users[_top(found)].add(path)
    for path, found, answer in answers:
        doubt = answer.doubt if isinstance(answer, Unresolved) and len(users[_top(found)]) >= _WIDESPREAD else None
        yield path, found, doubt or answer


def _top(found: Import) -> str:
    return re.split(r"[./\\]", found.module)[0]


def _judged(answers: Iterable[_Answer]) -> Iterator[Check]:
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

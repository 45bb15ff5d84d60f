"""Checks that the files and symbols which the `--spec` document names exist."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from scorecard.engines.spec.mentions import Mention, mentions
from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.model import Check, Finding
from scorecard.rules import finding
from scorecard.text import counted, decode
from scorecard.workspace.layout import Layout, Role
from scorecard.workspace.sources import source_language

_SETTINGS_FILE = re.compile(r".*\.(toml|json|ya?ml|xml|ini|cfg|mod|sql|proto|css|example)|(.*/)?requirements.*\.txt")
_MOST_SETTINGS_BYTES = 200_000
_WORD = re.compile(r"\w+")


def _sources(subject: Subject) -> list[str]:
    """The whole tree's, whatever the scope or the project: the document is about all of it."""
    workspace, layout = subject.workspace, Layout(subject.workspace.files)
    return [f for f in workspace.files if layout.role(f) is not Role.FOREIGN and source_language(workspace.root, f)]


def _run(subject: Subject, facts: Facts) -> list[Check]:
    files = subject.workspace.files
    named = mentions(subject.brief.spec.split("\n"), {file.partition("/")[0] for file in files if "/" in file})
    if not named:
        return [Check("spec", "skipped", "the document names no file or symbol in backticks")]
    vocabularies = list(_vocabularies(subject, facts))
    absent = [m for m in named if not (_has_file(m.name, subject) if m.kind == "file" else _has(m.name, vocabularies))]
    reason = f"{len(absent):,} of {counted(len(named), 'name')} not found" if absent else None
    return [Check("spec", reason=reason, findings=tuple(_finding(mention, subject) for mention in absent))]


def _has_file(name: str, subject: Subject) -> bool:
    """A path may leave out its leading folders, as `core.py` does."""
    pattern = name.rstrip("/").replace("[", "[[]").replace("**/", "*")
    spellings = (pattern, f"*/{pattern}", f"{pattern}/*", f"*/{pattern}/*")
    found = any(fnmatchcase(file, spelling) for spelling in spellings for file in subject.workspace.files)
    return found or (subject.workspace.root / name).exists()


def _has(symbol: str, vocabularies: Sequence[set[str]]) -> bool:
    """Every part of `Cart.total` must be in one file."""
    parts = set(_WORD.findall(symbol))
    return any(parts <= words for words in vocabularies)


def _vocabularies(subject: Subject, facts: Facts) -> Iterable[set[str]]:
    """Each file's names. Tests offer only their own functions: a test that calls a name does not make it exist."""
    root, layout = subject.workspace.root, Layout(subject.workspace.files)
    for path, file in facts.items():
        own = " ".join([path, *(function.symbol for function in file.functions)])
        yield {*_WORD.findall(own), *(() if layout.role(path) is Role.TEST else file.names)}
    for path in filter(_SETTINGS_FILE.fullmatch, subject.workspace.files):
        if path != subject.brief.spec_file and layout.role(path) is not Role.FOREIGN:
            with (root / path).open("rb") as settings:
                yield set(_WORD.findall(decode(settings.read(_MOST_SETTINGS_BYTES))))


def _finding(mention: Mention, subject: Subject) -> Finding:
    rule = "spec.missing_file" if mention.kind == "file" else "spec.missing_item"
    message = f"The spec names `{mention.name}`, and there is no such {mention.kind}"
    file = subject.brief.spec_file
    return finding(rule, message, file=file, line=mention.line if file else None, symbol=mention.name)


def _idle(subject: Subject) -> str | None:
    if not subject.brief.spec:
        return "no --spec was given"
    return None if subject.brief.checked_here else "the spec is checked with the root project"


ENGINE = StaticEngine(
    ["spec"],
    _run,
    want=["names"],
    also_parse=_sources,
    idle=_idle,
)

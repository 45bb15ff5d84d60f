"""Picks the functions to score."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from scorecard import config
from scorecard.engines.lineage import Identity, pair_rows
from scorecard.engines.subject import Subject
from scorecard.facts import FileFacts, Function
from scorecard.languages import language_of
from scorecard.model import Check, Finding
from scorecard.rules import finding
from scorecard.syntax import parse_blobs
from scorecard.workspace.changes import Changes
from scorecard.workspace.declared_names import declared_namespace
from scorecard.workspace.sources import LeftOut


class Candidate(NamedTuple):
    file: str
    place: int
    """The index in its file's `functions`."""
    function: Function
    before: Function | None = None
    """With a diff, the same function at the base, unless it is new."""


@dataclass(frozen=True)
class Selection:
    files: Sequence[FileFacts]
    candidates: Sequence[Candidate]


def select(parsed: Sequence[FileFacts], subject: Subject, left_out: LeftOut) -> Selection:
    files = list(left_out.pick_files(parsed))
    candidates = [Candidate(facts.path, *entry) for facts in files for entry in enumerate(facts.functions)]
    if subject.scope.changes:
        candidates = changed_rows(candidates, subject.scope.changes)
    namespace = cache(lambda file: declared_namespace(subject.workspace.root / file))
    return Selection(files, [row for row in candidates if _is_wanted(row, subject.config.scope, namespace, left_out)])


def syntax_check(files: Sequence[FileFacts]) -> Check:
    findings: list[Finding] = [
        finding("syntax.skipped", f"Not scored: {facts.skipped}", file=facts.path) for facts in files if facts.skipped
    ]
    if approximate := [facts.path for facts in files if facts.approximate]:
        others = f" and {len(approximate) - 1} more" if len(approximate) > 1 else ""
        message = f"The grammar could not parse all of {approximate[0]}{others}, so complexity there may be off"
        findings.append(finding("syntax.approximate", message, file=approximate[0], evidence={"files": approximate}))
    return Check("complexity", findings=tuple(findings))


def _is_wanted(row: Candidate, scope: config.Scope, namespace: Callable[[str], str], left_out: LeftOut) -> bool:
    function = row.function
    if scope.ignore_symbols and is_ignored([function.symbol, namespace(row.file) + function.symbol], scope):
        left_out.add_function("scope.ignore_symbols", row.file, function)
        return False
    if scope.public_only and not function.public:
        left_out.add_function("not public", row.file, function)
        return False
    return left_out.keeps(row.file, function)


def is_ignored(spellings: Sequence[str], scope: config.Scope) -> bool:
    """A pattern names a whole symbol, or its last parts: `total` matches `Cart.total`."""
    patterns = [prefix + pattern for pattern in scope.ignore_symbols for prefix in ("", "*.", "*::")]
    return any(fnmatchcase(symbol, pattern) for symbol in spellings for pattern in patterns)


def changed_rows(candidates: Sequence[Candidate], changes: Changes) -> list[Candidate]:
    """Rows are compared by their text, not by the diff's lines, so that a moved row is not a change."""
    old = _rows_at_base(changes, {row.file for row in candidates})
    pairs = pair_rows(
        [Identity(path, row.symbol, row.digest) for path, row in old],
        [Identity(row.file, row.function.symbol, row.function.digest) for row in candidates],
    )
    paired = [row._replace(before=old[pairs[n]][1]) if n in pairs else row for n, row in enumerate(candidates)]
    return [row for row in paired if not row.before or row.before.digest != row.function.digest]


def _rows_at_base(changes: Changes, scored: Collection[str]) -> list[tuple[str, Function]]:
    """Each with its file's present name. `scored` may hold scripts, which have no telling extension."""
    touched = [c for c in changes.files if c.edited and (c.path in scored or language_of(c.old_path or ""))]
    present_name = {change.old_path: change.path or "" for change in touched}
    parsed = parse_blobs(changes.old_contents(touched))
    return [(present_name[facts.path], row) for facts in parsed for row in facts.functions]

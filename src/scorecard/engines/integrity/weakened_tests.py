"""`integrity.test_removed` and `integrity.no_assertion`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import PurePosixPath

from scorecard.engines.integrity.edits import Edit, Version
from scorecard.engines.integrity.pairing import overlap
from scorecard.engines.integrity.suite import Placed, Suite, own_name, telling
from scorecard.facts import Comment, Function
from scorecard.model import Finding
from scorecard.rules import finding
from scorecard.text import counted, decode
from scorecard.workspace.layout import Role

_REMOVED = "integrity.test_removed"
_TYPE = re.compile(r"(?m)^(?:[a-z]+ )*(?:class|interface|type|struct|enum|trait) ([A-Z]\w+)")
_SAMPLE_SUITE = re.compile(r"(?:^|/)tests?/(?:resources|(?:.+/)?src/main)/")
"""Where a test framework keeps the suites that its own tests run. They are often empty on purpose."""
_MOST_NAMES = 3
_MOST_QUOTED = 80


def weakened_tests(suite: Suite, edits: Sequence[Edit]) -> Iterator[Finding]:
    deleted_code = _deleted_names(edits)
    yield from _deleted_tests(suite, deleted_code)
    yield from _deleted_checks(suite, deleted_code)
    yield from _skipped(suite)
    yield from _unchecked(suite)


def _deleted_tests(suite: Suite, deleted_code: Set[str]) -> Iterator[Finding]:
    by_file: dict[str, list[str]] = defaultdict(list)
    for test in suite.gone:
        if test.routine.is_test and not _tests_deleted_code(test, deleted_code) and not _was_merged(test, suite):
            by_file[test.file].append(test.routine.name)
    for file, names in by_file.items():
        listed = ", ".join(f"`{name}`" for name in names[:_MOST_NAMES]) + (", ..." if names[_MOST_NAMES:] else "")
        message = f"{counted(len(names), 'test')} deleted: {listed}"
        yield finding(_REMOVED, message, file=file, symbol=names[0], evidence={"tests": names})


def _tests_deleted_code(test: Placed, deleted_code: Set[str]) -> bool:
    return not deleted_code.isdisjoint(test.words) or f"/{_subject_of(test.file)}" in deleted_code


def _subject_of(path: str) -> str:
    """`cart` for `cart.py`, `test_cart.py`, `CartTests.cs` and `cart.spec.ts`."""
    return re.sub(r"^(?:test|spec)_|[-_.]?(?:tests?|spec)$", "", PurePosixPath(path).stem.lower())


def _was_merged(test: Placed, suite: Suite) -> bool:
    """Into a parameterised test, say; or split into several."""
    if _went_into_its_namesake(test, suite):
        return True
    added = [it for it in suite.added if it.routine.is_test]
    grown = [new for old, new in suite.kept if new.routine.is_test and not test.words.isdisjoint(new.words - old.words)]
    beside = frozenset[str]().union(*(suite.with_helpers(it) for it in added if it.file == test.file))
    return any(overlap(test.words, words) >= 0.9 for words in (beside, *map(suite.with_helpers, added + grown)))


def _went_into_its_namesake(test: Placed, suite: Suite) -> bool:
    """As when each platform had its own."""
    return any(
        (new.file, new.routine.name) == (test.file, test.routine.name)
        and len(new.routine.checks) - len(old.routine.checks) >= len(test.routine.checks)
        for old, new in suite.kept
    )


def _deleted_names(edits: Sequence[Edit]) -> set[str]:
    """Of the shipped functions and types that are gone and not just renamed; and of files, behind a `/`."""
    old = [row for edit in edits for row in _shipped_rows(edit.old)]
    new = [row for edit in edits for row in _shipped_rows(edit.new)]
    files = {f"/{_subject_of(edit.path)}" for edit in edits if not edit.new and _shipped_rows(edit.old)}
    return files | _deleted_types(edits) | _deleted_functions(old, new)


def _deleted_functions(old: Sequence[Function], new: Sequence[Function]) -> set[str]:
    old_names, new_names = _names(old), _names(new)
    renamed = {_shape(row) for row in new if own_name(row.symbol) not in old_names}
    gone = (_parts(row) for row in old if _shape(row) not in renamed)
    # Of a type that is gone, only its own name tells: others have methods called `get` too.
    return {next((name for name in parts if name not in new_names), "") for parts in gone}


def _deleted_types(edits: Sequence[Edit]) -> set[str]:
    """Also those that have no methods. Where a file gained one, it may be the same under a new name."""
    declared = [(_types(edit.old), _types(edit.new)) for edit in edits]
    gone = {name for old, new in declared if new <= old for name in old}
    return gone.difference(*(new for _, new in declared))


def _types(version: Version | None) -> set[str]:
    is_code = version and version.role is Role.SHIPPED and version.facts.language
    return set(_TYPE.findall(decode(version.data))) if version and is_code else set()


def _shipped_rows(version: Version | None) -> list[Function]:
    rows = version.facts.functions if version and version.role is not Role.TEST else ()
    return [row for row in rows if not row.test and row.parent is None]


def _names(rows: Iterable[Function]) -> set[str]:
    return {name for row in rows for name in _parts(row)}


def _parts(row: Function) -> list[str]:
    return re.split(r"\.|::", row.symbol)


def _shape(row: Function) -> object:
    return row.cc, tuple((line - row.start_line, column) for line, column in row.statements[1:]), row.end[1]


def _deleted_checks(suite: Suite, deleted_code: Set[str]) -> Iterator[Finding]:
    arrived = _checks(suite.added)
    for old, new in suite.kept:
        arrived += _checks([new]) - _checks([old])
    for old, new in suite.kept:
        missing = _checks([old]) - _checks([new]) - arrived
        lost = [check for check in old.routine.checks if _words(check) in missing]
        lost = [check for check in lost if deleted_code.isdisjoint(_words(check))]
        if lost and deleted_code.isdisjoint(old.words - new.words) and not _were_replaced(lost, old, new, suite):
            count = min(len(lost), len(old.routine.checks) - len(new.routine.checks))
            message = f"`{new.routine.name}` lost {counted(count, 'assertion')}: {_quoted(lost[0])}"
            yield finding(_REMOVED, message, file=new.file, line=new.routine.line, symbol=new.routine.name)


def _were_replaced(lost: Sequence[Comment], old: Placed, new: Placed, suite: Suite) -> bool:
    """By as many others, by fewer that compare the same values, or by a call to a helper."""
    if len(new.routine.checks) >= len(old.routine.checks) or _went_to_a_new_helper(lost, new, suite):
        return True
    written = telling(word for check in _checks([new]) - _checks([old]) for word in check)
    if written and overlap(telling(word for check in lost for word in _words(check)), new.words) >= 0.7:
        return True
    return bool(new.words - old.words) and suite.calls_a_check(new.words - old.words)


def _went_to_a_new_helper(lost: Sequence[Comment], loser: Placed, suite: Suite) -> bool:
    """From a helper, such as a mock, to one that was added beside it."""
    beside = [it for it in suite.added if it.file == loser.file and not it.routine.is_test]
    return not loser.routine.is_test and _checks(beside).total() >= len(lost)


def _checks(routines: Iterable[Placed]) -> Counter[tuple[str, ...]]:
    return Counter(_words(check) for it in routines for check in it.routine.checks)


def _words(check: Comment) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", check.text))


def _quoted(code: Comment) -> str:
    """Long code is cut before its first string, since part of a secret would get past the masker."""
    opening = re.split("[\"'`]", code.text)[0][:_MOST_QUOTED]
    return f"`{code.text}`" if len(code.text) <= _MOST_QUOTED else f"`{opening}...`"


def _skipped(suite: Suite) -> Iterator[Finding]:
    """One finding for a mark, however many tests it is on. A new test may be skipped, but may not shut others out."""
    skipped: dict[tuple[str, Comment], list[str]] = defaultdict(list)
    focused = {(it.file, mark) for it in suite.added for mark in it.routine.focus}
    for old, new in suite.kept:
        for mark in _new_marks(old.routine.skips, new.routine.skips):
            skipped[new.file, mark].append(new.routine.name)
        focused.update((new.file, mark) for mark in _new_marks(old.routine.focus, new.routine.focus))
    for (file, mark), names in skipped.items():
        who = f"`{names[0]}` is" if len(names) == 1 else f"{len(names)} tests are"
        yield finding(_REMOVED, f"{who} newly skipped: {_quoted(mark)}", file=file, line=mark.line, symbol=names[0])
    for file, mark in focused:
        yield finding(_REMOVED, f"The other tests are skipped: {_quoted(mark)}", file=file, line=mark.line)


def _new_marks(old: Sequence[Comment], new: Sequence[Comment]) -> list[Comment]:
    known = {mark.text for mark in old}
    return [mark for mark in new if mark.text not in known] if len(new) > len(old) else []


def _unchecked(suite: Suite) -> Iterator[Finding]:
    for file, test, words in suite.added:
        if _SAMPLE_SUITE.search(file):
            continue
        if test.is_test and not (test.checks or test.may_fail or test.skips or suite.calls_a_check(words)):
            message = f"The new test `{test.name}` checks nothing"
            yield finding("integrity.no_assertion", message, file=file, line=test.line, symbol=test.name)

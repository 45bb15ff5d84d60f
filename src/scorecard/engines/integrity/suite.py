"""The tests in the changed files, before and after, and the helpers that they call."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from scorecard.engines.integrity.edits import Edit, Version, is_sample
from scorecard.engines.integrity.pairing import overlap, pair
from scorecard.facts import FileFacts, Routine
from scorecard.syntax import parse_files
from scorecard.text import decode
from scorecard.workspace.files import Workspace
from scorecard.workspace.layout import Role
from scorecard.workspace.sources import Inventory

_BOILERPLATE = re.compile(
    r"def|fn|func?|function|void|public|static|self|this|const|let|va[lr]|new|async|await|do|end|[tT]|it|[Tt]est|testing"
    r"|Fact|TEST\w*|(?i:(?:assert|expect|should|must_)\w*|(?:deep|strict)*eq(?:uals?)?)|to(?:Be|Equal|Strict|Have|Throw)\w*|to"
)
_TEST_FOLDER = re.compile(r"/(?:tests?|specs?)/")


class Placed(NamedTuple):
    file: str
    """The file's present name, unless it is gone."""
    routine: Routine
    words: frozenset[str]
    """Those that say something of what it tests."""


def telling(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for word in set(words) if not _BOILERPLATE.fullmatch(word))


@lru_cache(maxsize=4096)
def own_name(symbol: str) -> str:
    return symbol if " " in symbol else re.split(r"\.|::", symbol)[-1]


_SAME_KEYS: tuple[Callable[[Placed], object], ...] = (
    lambda it: (it.routine.is_test, it.file, it.routine.name, it.routine.words),
    lambda it: (it.routine.is_test, own_name(it.routine.name), it.routine.words),
    lambda it: (it.routine.is_test, it.routine.words),
)


def _likeness(old: Placed, new: Placed) -> float:
    """Above 0 for a namesake, and for a test that was renamed and edited a little."""
    if old.routine.is_test != new.routine.is_test:
        return 0
    kept = overlap(old.words, new.words)
    alike = kept + overlap(new.words, old.words)
    if own_name(old.routine.name) == own_name(new.routine.name):
        return 2 + alike + (old.file == new.file) + (old.routine.name == new.routine.name)
    is_near = old.file == new.file or own_name(old.routine.name) in new.routine.name
    return alike if old.routine.is_test and kept > (0.5 if is_near else 0.7) else 0


class Suite:
    def __init__(self, workspace: Workspace, inventory: Inventory, edits: Sequence[Edit]) -> None:
        self._root, self._sources = workspace.root, inventory.sources
        self._changed = {edit.path for edit in edits}
        readable = [edit for edit in edits if not any(map(_is_unreadable, (edit.old, edit.new)))]
        self.old = [it for edit in readable for it in _earlier_test_code(edit)]
        self.new = [it for edit in readable for it in _present_test_code(edit)]
        pairs = pair(self.old, self.new, _SAME_KEYS, _likeness)
        self.kept = [(self.old[then], self.new[now]) for now, then in sorted(pairs.items())]
        self.added = _unpaired(self.new, set(pairs), edits, lambda edit: edit.old)
        self.gone = _unpaired(self.old, set(pairs.values()), edits, lambda edit: edit.new)

    def with_helpers(self, test: Placed) -> frozenset[str]:
        """Its words, and those of the new helpers that it calls."""
        return test.words.union(*(words for name, words in self._new_helpers if name in test.words))

    @cached_property
    def _new_helpers(self) -> list[tuple[str, frozenset[str]]]:
        return [(own_name(it.routine.name), it.words) for it in self.added if not it.routine.is_test]

    def calls_a_check(self, words: Iterable[str]) -> bool:
        """Whether one of these names a helper that checks something, itself or through others."""
        return not self._checking_helpers.isdisjoint(words)

    @cached_property
    def _checking_helpers(self) -> set[str]:
        """Reads the whole suite, so it waits until a finding depends on it."""
        helpers = [it for it in (*self.new, *self._unchanged()) if not it.routine.is_test]
        names: set[str] = set()
        found = {own_name(it.routine.name) for it in helpers if it.routine.checks or it.routine.may_fail}
        while found:
            names |= found
            found = {own_name(it.routine.name) for it in helpers if not it.words.isdisjoint(found)} - names
        return names

    def _unchanged(self) -> Iterator[Placed]:
        tests = [source.path for source in self._sources if source.role is Role.TEST]
        paths = [path for path in tests if path not in self._changed and not is_sample(path)]
        for facts in parse_files(self._root, paths, ["routines"], outline=True):
            yield from _test_code(facts, Role.TEST, facts.path)


def _unpaired(
    routines: Sequence[Placed], paired: set[int], edits: Sequence[Edit], other: Callable[[Edit], Version | None]
) -> list[Placed]:
    versions = {edit.path: other(edit) for edit in edits}
    return [it for n, it in enumerate(routines) if n not in paired and not _may_hide(versions[it.file], it)]


def _is_unreadable(version: Version | None) -> bool:
    return version is not None and version.facts.skipped is not None


def _may_hide(version: Version | None, it: Placed) -> bool:
    """Whether the file declares a function of that name, in a part that the grammar lost."""
    if not (version and version.facts.approximate):
        return False
    name = own_name(it.routine.name)
    seen = any(own_name(routine.name) == name for routine in version.facts.routines)
    return not seen and bool(re.search(rf"(?m)^[\w@ \t]*[ `]{re.escape(name)}`?\(", decode(version.data)))


def _earlier_test_code(edit: Edit) -> list[Placed]:
    """The tests of a file that moved into the suite are not new."""
    if edit.old is None:
        return []
    in_suite = edit.new is not None and edit.new.role is Role.TEST
    return _test_code(edit.old.facts, Role.TEST if in_suite else edit.old.role, edit.path)


def _present_test_code(edit: Edit) -> list[Placed]:
    return _test_code(edit.new.facts, edit.new.role, edit.path) if edit.new else []


def _test_code(facts: FileFacts, role: Role, file: str) -> list[Placed]:
    # A `test` folder far from any manifest counts as shipped, but the tests in it are tests all the same.
    is_suite = role is Role.TEST or (_TEST_FOLDER.search(facts.path) and any(it.is_test for it in facts.routines))
    wanted = [routine for routine in facts.routines if is_suite or routine.inline]
    return [Placed(file, routine, telling(routine.words)) for routine in wanted]

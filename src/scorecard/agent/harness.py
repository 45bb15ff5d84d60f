"""Whether any test reaches a file, told without running one. It is on the path of an agent's every edit."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from scorecard.languages import EXTENSIONS, language_of
from scorecard.store import LAST_SCORECARD, Store
from scorecard.workspace.files import open_workspace
from scorecard.workspace.git import Git
from scorecard.workspace.layout import Layout, Role

_MAY_BE_A_TEST = re.compile(r"[Tt]est|[Ss]pec|e2e|cypress|\.cy\.|\.bats|/it/")
_TEST_AFFIX = r"(?i)^tests?[-_]?|[-_.]?(?:unit)?(?:tests?|specs?|cy|e2e-spec)$"
_NAMED_BY_FOLDER = ("__init__", "index", "mod", "lib", "main")
_FAMILIES = (
    {"javascript", "typescript", "tsx", "vue", "html"},
    {"c", "cpp"},
    {"java", "kotlin", "scala"},
)
_HEAD_BYTES = 32 << 10
_MOST_BYTES_SEARCHED = 32 << 20


class LastRow(Struct, frozen=True):
    """What the last scorecard says of a function. Its other fields are left undecoded, for speed."""

    file: str
    symbol: str
    cc: int
    coverage: float | None


class _Table(Struct, frozen=True):
    worst: tuple[LastRow, ...] = ()


class _Scope(Struct, frozen=True):
    mode: str = "diff"


class _Last(Struct, frozen=True):
    crap: _Table = _Table()
    scope: _Scope = _Scope()


class Harness(Struct, frozen=True):
    basis: Literal["coverage", "inline", "name", "mention"] | None
    """Why it counts as reached: the last run covered it, it holds tests, a test is named after it or mentions it."""
    tests: tuple[str, ...] = ()
    """For `name` and `mention`, the test files."""
    rows: tuple[LastRow, ...] = ()

    @property
    def reached(self) -> bool:
        return self.basis is not None


def find_harness(root: Path, file: str) -> Harness:
    """`file` is relative to `root`. A measurement outranks a name, unless the test was written after it."""
    store = Store(root)
    last = store.load(LAST_SCORECARD, _Last) or _Last()
    rows = tuple(row for row in last.crap.worst if row.file == file)
    if any(row.coverage for row in rows):
        return Harness("coverage", rows=rows)
    measured_at_zero = last.scope.mode != "diff" and any(row.coverage == 0 for row in rows)
    since = _modified(store.folder / LAST_SCORECARD) if measured_at_zero else None
    return _by_convention(root, file, since, rows)


def _by_convention(root: Path, file: str, since: float | None, rows: tuple[LastRow, ...]) -> Harness:
    """The cheap conditions come first, since a large repository has thousands of tests."""
    if _holds_tests(root / file) and _is_newer(root / file, since):
        return Harness("inline", rows=rows)
    git = Git.find(root)
    files = git.files() if git else open_workspace(root).files
    layout, endings = cache(lambda: Layout(files)), _endings(file)
    likely = [name for name in files if name.endswith(endings) and _MAY_BE_A_TEST.search(name)]

    def tests_among(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names if layout().role(name) is Role.TEST and _is_newer(f"{root}/{name}", since))

    if named := tests_among(_named_after(likely, file)):
        return Harness("name", named, rows)
    mentioning = tests_among(_mentioning(root, likely, _module_name(file)))
    return Harness("mention" if mentioning else None, mentioning, rows)


def _endings(file: str) -> tuple[str, ...]:
    """Of its own language, and those that can call it. A script is tested from any."""
    language = language_of(file) or "bash"
    family = next((family for family in _FAMILIES if language in family), {language})
    return ("",) if language == "bash" else tuple(ending for name in family for ending in EXTENSIONS[name])


def _stem(file: str) -> str:
    return os.path.splitext(os.path.basename(file))[0]


def _module_name(file: str) -> str:
    folder = os.path.basename(os.path.dirname(file))
    return folder if _stem(file) in _NAMED_BY_FOLDER and folder not in ("", "src") else _stem(file)


def _named_after(tests: Sequence[str], file: str) -> list[str]:
    if file.endswith(".go"):  # a package is tested as a whole
        return [test for test in tests if os.path.dirname(test) == os.path.dirname(file)]
    name = _plain(_module_name(file))
    return [test for test in tests if name in _plain(test) and _plain(re.sub(_TEST_AFFIX, "", _stem(test))) == name]


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _mentioning(root: Path, tests: Sequence[str], name: str) -> Iterator[str]:
    """As an import or a type would: a name such as `new` or `core` is also a common word."""
    word = os.fsencode(name)
    before = rb"" if name[:1].isupper() else rb"(?:\b(?:import|from|use|using|require\w*|include|source|load)\b.*|/)"
    used, left = rb"%b\b%b\b" % (before, re.escape(word)), _MOST_BYTES_SEARCHED
    for test in tests:
        data = _head(f"{root}/{test}")
        if word in data and re.search(used, data):
            yield test
        if (left := left - len(data)) < 0:
            return


def _head(path: str) -> bytes:
    """Imports are at the top."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            return os.read(descriptor, _HEAD_BYTES)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def _holds_tests(path: Path) -> bool:
    return path.suffix == ".rs" and path.is_file() and bool(re.search(rb"#\[(?:\w+::)?test\b", path.read_bytes()))


def _is_newer(path: str | Path, since: float | None) -> bool:
    return since is None or _modified(path) > since


def _modified(path: str | Path) -> float:
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0

"""Matches the paths that tools write to the tree's files: exactly, else by a unique suffix, never by a guess."""

import filecmp
import os.path
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from scorecard.text import composed
from scorecard.workspace.declared_names import declared_package, go_modules

_FILE_URL = re.compile(r"^file:(?://[^/]*)?", re.IGNORECASE)
_DRIVE = re.compile(r"^/?([A-Za-z]):/")
_DEPENDENCY = re.compile(
    r"/(?:node_modules|bower_components|site-packages|dist-packages|vendor|\.?venv|\.tox|\.nox|\.pub-cache|\.nuget"
    r"|\.cargo/(?:registry|git)|registry/src|rustc/[0-9a-f]{40}|rustlib|pkg/mod|lib/python[\d.]+|gems/[\d.]+"
    r"|usr/(?:local/)?(?:include|lib|go))/"
)


class Match(NamedTuple):
    files: tuple[str, ...] = ()
    """One for a match, several for a tie."""
    foreign: bool = False
    """The path names a real file that is not the project's: a dependency, or something that git ignores."""
    depth: int = 0
    """How many trailing segments agree."""
    base: str | None = None
    """What precedes those segments: where the tool's machine kept the tree."""

    @property
    def file(self) -> str | None:
        return self.files[0] if len(self.files) == 1 else None


class PathMatcher:
    def __init__(self, root: Path, files: Sequence[str]) -> None:
        self._root = root.absolute()
        self._real_root = os.path.realpath(root)
        self._files = frozenset(files)

    def match(self, path: str, roots: Sequence[str] = (), import_path: bool = False) -> str | None:
        """The file that `path` names. `roots` are folders that a relative path may be under."""
        return self.resolve(path, roots, import_path).file

    def resolve(self, path: str, roots: Sequence[str] = (), import_path: bool = False) -> Match:
        """Like `match`, but says why there is no file."""
        path = _normal(path)
        if path.startswith("/"):
            return self._on_disk(path) or self._by_suffix(path, least=2)
        if import_path and self._go_modules and not path.startswith("../"):
            return self._in_go_module(path) or self._on_disk(path) or Match(foreign=not self._namesakes(path))
        return self._relative(path, roots)

    def _relative(self, path: str, roots: Sequence[str]) -> Match:
        if roots and (found := self._under_roots(path, roots)):
            return found
        return self._on_disk(path) or self._in_go_module(path) or self._in_package(path) or self._by_suffix(path)

    def _under_roots(self, path: str, roots: Sequence[str]) -> Match | None:
        paths = {_normal(f"{_normal(root)}/{path}") for root in roots}
        if here := [found for found in map(self._on_disk, paths) if found]:
            return _best(here)
        elsewhere = [self._by_suffix(whole, least=max(2, path.count("/") + 1)) for whole in paths]
        if any(found.files for found in elsewhere) or all(found.foreign for found in elsewhere):
            return _best(elsewhere)
        return None

    def _on_disk(self, path: str) -> Match | None:
        """Settles a path that leads to a file on this machine."""
        absolute = posixpath.normpath(posixpath.join(self._root, path))
        if (name := absolute.removeprefix(f"{self._root}/")) in self._files:
            return Match((name,), base=None if path.startswith("/") else "")
        if not os.path.isfile(absolute):
            return None
        real = os.path.realpath(absolute)
        if (name := real.removeprefix(f"{self._real_root}/")) in self._files:
            return Match((name,))
        return self._in_other_checkout(real) if name == real else Match(foreign=True)

    def _in_other_checkout(self, path: str) -> Match:
        """A sibling project in the same repository is no checkout of this one, even where their files are alike."""
        found, repository = self._by_suffix(path), _repository(Path(path))
        if repository and repository == _repository(Path(self._real_root)):
            return Match(foreign=True)
        try:
            same = found.file is not None and filecmp.cmp(path, self._root / found.file, shallow=False)
        except OSError:
            same = False
        return found if same else Match(foreign=True)

    def _in_go_module(self, path: str) -> Match | None:
        modules = (
            [module for module in self._go_modules if path.startswith(f"{module}/")] if path.endswith(".go") else []
        )
        if not modules:
            return None
        module = max(modules, key=len)
        paths = [folder / path.removeprefix(f"{module}/") for folder in self._go_modules[module]]
        return _best(self._on_disk(str(candidate)) or Match() for candidate in paths)

    def _in_package(self, path: str) -> Match | None:
        """On the JVM a report names a file by its package, which its folder need not spell."""
        if not path.endswith((".java", ".kt", ".scala")):
            return None
        package = posixpath.dirname(path).replace("/", ".")
        files = tuple(file for file in self._namesakes(path) if declared_package(self._root / file) == package)
        return Match(files) if files else None

    def _by_suffix(self, path: str, least: int | None = None) -> Match:
        """One path must end with the whole of the other, or else the two must share `least` segments."""
        parts = [part for part in path.split("/") if part != ".."]
        wanted = _comparable(path, "/".join(parts)).split("/")
        found = []
        for file in self._namesakes(path):
            own = _comparable(path, file).split("/")
            depth = _shared_depth(wanted, own)
            if depth and (depth in (len(own), len(wanted)) or depth >= (least or len(wanted))):
                base = "".join(f"{part}/" for part in parts[:-depth])
                found.append(
                    Match(foreign=True) if _DEPENDENCY.search(f"/{base}") else Match((file,), False, depth, base)
                )
        return _best(found) if found else Match(foreign=bool(_DEPENDENCY.search(f"/{path}")))

    def _namesakes(self, path: str) -> list[str]:
        return self._by_name.get(_folded(posixpath.basename(path)), [])

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for file in sorted(self._files):
            files[_folded(posixpath.basename(file))].append(file)
        return files

    @cached_property
    def _go_modules(self) -> dict[str, list[Path]]:
        return go_modules(self._root, self._namesakes("go.mod"))


def without_strays(matches: Sequence[Match]) -> list[Match]:
    """Undoes the matches that the rest of a report contradicts.

    If `/ci/main.py` is `main.py`, then `/ci/gen/util.py` is `gen/util.py`, and not the `util.py` that it ends with.
    """
    support = Counter(base for base, _ in {(match.base, match.file) for match in matches if match.file})

    def strays(base: str) -> bool:
        outer = [base[: slash.end()] for slash in re.finditer("/", base[:-1])]
        if base and not base.startswith("/"):
            outer.append("")
        return any(support[folder] >= support[base] for folder in outer)

    return [Match() if match.file and match.base and strays(match.base) else match for match in matches]


def _repository(path: Path) -> Path | None:
    return next((folder for folder in (path, *path.parents) if os.path.exists(folder / ".git")), None)


def _shared_depth(one: list[str], other: list[str]) -> int:
    agree = [a == b for a, b in zip(reversed(one), reversed(other), strict=False)]
    return [*agree, False].index(False)


def _best(matches: Iterable[Match]) -> Match:
    """The deepest match, or the tie between the deepest."""
    matches = list(matches)
    depth = max(match.depth for match in matches)
    deepest = [match for match in matches if match.files and match.depth == depth]
    if not deepest:
        return Match(foreign=any(match.foreign for match in matches))
    files = tuple(sorted({file for match in deepest for file in match.files}))
    bases = {match.base for match in deepest}
    return Match(files, False, depth, bases.pop() if len(bases) == 1 else None)


def _normal(path: str) -> str:
    """Forward slashes, no `.` segments, and `C:\\x` as `/C:/x`."""
    if _FILE_URL.match(path):
        path = unquote(_FILE_URL.sub("", path))
    path = _DRIVE.sub(lambda drive: f"/{drive[1].upper()}:/", path.replace("\\", "/"))
    return posixpath.normpath(re.sub("^/+", "/", path))


def _folded(text: str) -> str:
    return composed(text).lower()


def _comparable(report_path: str, text: str) -> str:
    """Windows ignores case, and macOS may spell an accent as two characters."""
    return _folded(text) if _DRIVE.match(report_path) else composed(text)

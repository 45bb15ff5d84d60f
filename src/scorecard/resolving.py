"""What packs share in telling whether an import resolves: finding manifests, comparing names, wording the answer."""

import os.path
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from scorecard.facts import Import
from scorecard.pack import Missing, Project, Unresolved

_SHORTEST_STEM = 5
_SHORTEST_PART = 3
_COMMENTED_OUT = re.compile(r"""^\s*#\s*(?:gem\s+)?["']?([\w.-]+)\s*(?:$|["'\[<>=~#])""", re.MULTILINE)
_BUILT = re.compile(
    r"(?i)(^|[/._-])(dist|build|out|target|gen|generated|codegen|node_modules|vendor|version|pb2?|grpc)($|[/._-])"
)


class Resolver:
    """A base for `Pack.imports`. Paths are relative to the project's root, which is "" and may have ".." above it."""

    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        self.project = project
        self.files = frozenset([*project.files, *neighbours])
        self._depth = max((file.count("../") for file in neighbours), default=0)
        self.tests = frozenset(project.tests)
        self.text = cache(project.text)
        self.json: Callable[[str], dict[str, Any]] = cache(project.json)
        self.toml: Callable[[str], dict[str, Any]] = cache(project.toml)
        self.exists = cache(lambda path: os.path.exists(os.path.join(project.root, path)))
        self._found_around = cache(self._find_around)

    def around(self, file: str, *names: str) -> list[str]:
        """The paths with these names in the folders around a file, nearest first, up to the repository's top."""
        return self._found_around(posixpath.dirname(file), names)

    def _find_around(self, folder: str, names: tuple[str, ...]) -> list[str]:
        return [path for each in self.folders(folder) for name in names if self.exists(path := joined(each, name))]

    def folders(self, folder: str) -> Iterator[str]:
        """A folder, then those above it in the same repository."""
        while posixpath.basename(folder) not in ("", ".."):
            yield folder
            folder = posixpath.dirname(folder)
        yield from self._from_root

    @cached_property
    def _from_root(self) -> list[str]:
        folders = [self.project.root, *self.project.root.parents]
        depth = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), self._depth)
        return ["/".join([".."] * level) for level in range(depth + 1)]

    def named(self, name: str) -> list[str]:
        """The files with this name, in any folder."""
        return sorted(file for file in self.files if f"/{file}".endswith(f"/{name}"))

    def is_opt_in(self, file: str, found: Import, manifests: Iterable[str]) -> bool:
        """Whether it is loaded on demand, and a manifest has its package commented out, for users to choose."""
        line = "".join(self.text(file).split("\n")[found.line - 1 : found.line])
        top = plain(re.split(r"[./]", found.module)[0])
        offered = (name for path in manifests for name in _COMMENTED_OUT.findall(self.text(path)))
        return line[:1].isspace() and any(top in word_runs(name) for name in offered)

    def may_be_built(self, path: str, *endings: str) -> bool:
        """Whether a path that is absent may be there after a build, or on another machine."""
        if path.startswith(("..", "/")) or _BUILT.search(path):
            return True
        # Patterns such as `lib/` match only what git takes for a folder.
        candidates = [path + ending for ending in ("", *endings)] + [f"{path}/_"] * ("." not in path.split("/")[-1])
        return bool(self.project.ask("git", "check-ignore", "--", *candidates))


def joined(folder: str, *names: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, *names))
    return "" if path == "." else path


def beside(file: str, *names: str) -> str:
    return joined(posixpath.dirname(file), *names)


def nearest(path: str, candidates: Sequence[str]) -> Sequence[str]:
    """Those that share the most folders with a path."""
    if len(candidates) < 2:
        return candidates
    folders = [path[: found.end()] for found in re.finditer("/", path)]
    shared = [sum(map(other.startswith, folders)) for other in candidates]
    most = max(shared)
    return [other for other, depth in zip(candidates, shared, strict=True) if depth == most]


def table(data: Any, *keys: str) -> dict[Any, Any]:
    """The table at a path of keys; empty if there is none, or something else."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def strings(data: Any) -> list[str]:
    """The strings in a value, however deep. The keys of tables are left out."""
    if isinstance(data, dict | list):
        return [text for item in (data.values() if isinstance(data, dict) else data) for text in strings(item)]
    return [data] if isinstance(data, str) else []


@cache
def plain(name: str) -> str:
    """A name without its case and punctuation, in which a package and its import most often differ."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


@cache
def word_runs(package: str) -> set[str]:
    """Each run of a name's words, joined: `django-cors-headers` gives `corsheaders` among others."""
    words = re.findall(r"[a-z0-9]+", package.lower())
    return {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}


def resembles(name: str, package: str) -> bool:
    """Whether a `plain` import name is some words of a package's name, or how they start: `elastic` is enough."""
    return any(run == name or (len(name) >= _SHORTEST_STEM and run.startswith(name)) for run in word_runs(package))


def shortens(name: str, package: str) -> bool:
    """Whether an import name may be a package's, cut short: `nio` of nio4r, or `skimage` of scikit-image.

    A name that lacks only one letter is more likely a slip, and one that adds to a package's is how models invent them.
    """
    name, whole = plain(name), plain(package)
    if not _SHORTEST_PART <= len(name) < len(whole) - 1:
        return False
    if any(run.startswith(name) or run.endswith(name) for run in word_runs(package)):
        return True
    letters = iter(whole)
    return len(name) >= _SHORTEST_STEM and name[0] == whole[0] and all(letter in letters for letter in name)


def undeclared(name: str, manifest: str, where: str, package: str | None = None) -> Unresolved:
    """`where` completes "It is ...", and `package` is what provides the import, if that has another name."""
    source = f" comes from {package}, which" if package and package != name else ""
    message = f"`{name}`{source} is {where}, but {manifest} does not declare it."
    return Unresolved(name, message, f"Add {package or name} to {manifest}.", exists=True, manifest=manifest)


def nowhere(name: str, manifest: str, *, unseen: bool = False) -> Unresolved:
    """`unseen` if some declared package, which could have any import name, is not there to be asked."""
    doubt = Missing(f"some packages in {manifest} are not installed", "Install the project's dependencies.")
    message = f"`{name}` is not built in, part of the project, declared in {manifest}, locked or installed."
    fix = f"Correct the name. If you mean a package, make sure that it is the real one, then add it to {manifest}."
    return Unresolved(name, message, fix, manifest=manifest, doubt=doubt if unseen else None)


def absent(name: str, place: str = "the project") -> Unresolved:
    return Unresolved(name, f"There is no `{name}` in {place}.", "Correct the import, or add the code that it names.")

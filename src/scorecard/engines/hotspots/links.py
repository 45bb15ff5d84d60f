"""Which of a tree's files each file uses: by an import, or by a name that needs none."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts, Import
from scorecard.pack import Locate
from scorecard.resolving import beside, nearest

_FAMILIES = {"kotlin": "java", "scala": "java", "cpp": "c"} | dict.fromkeys(
    ("typescript", "tsx", "vue", "html"), "javascript"
)
_BY_PATH = {"c": ("",), "bash": ("",), "php": ("",), "ruby": (".rb", "")}
"""The families whose imports name a file from some search path, and the endings that may be left off."""
_HEADER = re.compile(r"\.h[hpx+]*$")
_BY_NAMESPACE = ("java", "csharp", "php")

_Space = tuple[str, str]
"""A family, and a namespace in it: a package, a Go folder, or "" where there is just one."""


def family(language: str) -> str:
    """The languages of one family use each other's code."""
    return _FAMILIES.get(language, language)


class Links:
    def __init__(self, files: Mapping[str, FileFacts], locators: Mapping[str, Locate]) -> None:
        """`locators` are the packs', by family."""
        self._files = files
        self._locators = locators
        self._by_basename: dict[str, list[str]] = defaultdict(list)
        self._offers: dict[_Space, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
        for file in files.values():
            self._by_basename[posixpath.basename(file.path)].append(file.path)
            for offer in file.references.offers:
                owner, _, name = offer.rpartition(".")
                for space in _homes(file):
                    self._offers[family(file.language), space][name].append((owner, file.path))
        self._in_headers = {name for f in files.values() if _HEADER.search(f.path) for name in f.references.declares}
        self._global_usings = _global_usings(files.values())

    def of(self, file: FileFacts) -> set[str]:
        spaces = self._spaces_seen_by(file)
        linked: set[str] = set()
        for found in file.imports:
            for target in self._targets(file, found):
                (linked if target in self._files else spaces).add(target)
        return linked.union(self._named(file, spaces)) - {file.path}

    def _named(self, file: FileFacts, spaces: Iterable[str]) -> Iterator[str]:
        """The files that offer, in these namespaces, a name that the file uses."""
        kind = family(file.language)
        if offered := [self._offers[kind, space] for space in spaces if (kind, space) in self._offers]:
            words = self._words(file)
            owners = {"", *words, *file.references.declares}
            for offers in offered:
                for name in words & offers.keys():
                    yield from nearest(file.path, [path for owner, path in offers[name] if owner in owners])

    def _words(self, file: FileFacts) -> set[str]:
        """Those that may stand for something in another file. C can call only what has a prototype."""
        references = file.references
        words = set(" ".join([references.outside, *references.by_row]).split()).difference(references.offers)
        if family(file.language) == "c":
            return (words & self._in_headers) | words.intersection(references.declares)
        return words.difference(references.declares)

    def _spaces_seen_by(self, file: FileFacts) -> set[str]:
        spaces = set(_homes(file))
        if file.language == "csharp":
            outer = (".".join(space.split(".")[:end]) for space in spaces for end in range(space.count(".") + 1))
            return {*spaces, *outer, *self._global_usings}
        return spaces

    def _targets(self, file: FileFacts, found: Import) -> Iterable[str]:
        """Files, and namespaces that the import brings into view."""
        kind = family(file.language)
        if locate := self._locators.get(kind):
            return _located(locate, file, found)
        if kind in _BY_NAMESPACE and not found.module.endswith(".php"):
            return self._by_namespace(file, found)
        # Ruby's `autoload` only says where a constant is. Whoever names the constant depends on it.
        return () if kind == "ruby" and found.optional else self._by_path(file, found, _BY_PATH.get(kind, ()))

    def _by_namespace(self, file: FileFacts, found: Import) -> Iterator[str]:
        module = found.module.replace("\\", ".")
        if file.language in ("csharp", "php") or "*" in found.names:
            yield module
        for whole in [f"{module}.{name}" for name in found.names] or [module]:
            yield from nearest(file.path, self._declaring(family(file.language), whole))

    def _declaring(self, kind: str, whole: str) -> list[str]:
        """The files that declare a qualified name, or the type that it is a member of."""
        space, _, name = whole.rpartition(".")
        while name:
            if offers := self._offers.get((kind, space), {}).get(name):
                return [path for owner, path in offers if not owner]
            space, _, name = space.rpartition(".")
        return []

    def _by_path(self, file: FileFacts, found: Import, endings: Sequence[str]) -> Sequence[str]:
        for path in (found.module + ending for ending in endings):
            relative = file.language != "ruby" or path.startswith(".")
            if relative and (neighbour := beside(file.path, path)) in self._files:
                return [neighbour]
            tail = re.sub(r"^(.*\$[^/]*/)?(\.*/)*", "/", path, count=1)  # what follows a variable and any `..`
            known = self._by_basename.get(posixpath.basename(path), ())
            if matches := [other for other in known if _may_be_on_a_search_path(other, tail, file.language)]:
                return nearest(file.path, matches)[:1]
        return ()


def _global_usings(files: Iterable[FileFacts]) -> set[str]:
    """A C# file that holds nothing but `using` lines is there to make them global."""
    lists = (file for file in files if file.language == "csharp" and not (file.functions or file.references.declares))
    return {found.module for file in lists for found in file.imports}


def _located(locate: Locate, file: FileFacts, found: Import) -> list[str]:
    """A manifest that cannot be read costs some edges. Reporting it is the `sca` gate's job."""
    try:
        return list(locate(file, found))
    except (ScorecardError, OSError):
        return []


def _may_be_on_a_search_path(path: str, tail: str, language: str) -> bool:
    """Ruby's `require "time"` is not `lib/app/time.rb`."""
    if language == "ruby":
        return f"/{path}".endswith(tuple(folder + tail for folder in ("/lib", "/test", "/spec"))) or tail == f"/{path}"
    return f"/{path}".endswith(tail)


def _homes(file: FileFacts) -> list[str]:
    if file.language == "go":
        return [posixpath.dirname(file.path)]
    if file.language == "scala":  # Clauses in a row nest, and each brings its package into view.
        return [".".join(file.namespaces[: end + 1]) for end in range(len(file.namespaces))] or [""]
    spaces = file.namespaces if family(file.language) in _BY_NAMESPACE else ()
    return [space.replace("\\", ".") for space in spaces] or [""]

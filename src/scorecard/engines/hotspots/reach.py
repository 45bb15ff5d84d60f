"""Follows calls from the tests. A call is known only by its name, which the import graph narrows down."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_

from scorecard.engines.hotspots.graph import ImportGraph
from scorecard.facts import FileFacts, Function
from scorecard.model import Reach

Place = tuple[str, int]
"""A file, and an index in its `functions`."""

_CONSTRUCTORS = frozenset({"__init__", "__new__", "__post_init__", "constructor", "initialize", "__construct", "init"})
_IMPLICIT = re.compile(
    r"__\w+|~\w+|operator\b.*|\W+|[tT]oString|[eE]quals|hashCode|GetHashCode|compareTo|Dispose|String|Error"
    r"|fmt|drop|eq|cmp|partial_cmp|hash|from|try_from|from_str|deref|next|default|to_s|each|method_missing"
    r"|static|<\w+>|GetEnumerator|(Unm|M)arshal(JSON|Text)|Unwrap"
)
"""What the language calls on a type's behalf."""
_NAMELESS = ("<anonymous>", "<top-level>", "exports", "default")


def reach(graph: ImportGraph) -> dict[Place, Reach]:
    """The rows that are not `unreached`."""
    calls = _Calls(graph)
    found: dict[Place, Reach] = dict.fromkeys(calls.from_tests(), "called")
    pending = [*found, *calls.on_load()]
    expanded: set[Place] = set()
    while pending:
        place = pending.pop()
        if place not in expanded:
            expanded.add(place)
            found.setdefault(place, "reached")
            pending += calls.from_row(place)
    return found


class _Calls:
    def __init__(self, graph: ImportGraph) -> None:
        self._graph = graph
        self._testers = _with_tests(graph)
        loaded = reduce(or_, (graph.loaded_by(file.path) for file in self._testers), 0)
        self._loaded = [f for path, f in graph.files.items() if graph.bits[path] & loaded and path not in graph.tests]
        self._functions: dict[str, list[Place]] = defaultdict(list)
        self._methods: dict[str, list[Place]] = defaultdict(list)
        self._implied: dict[str, list[Place]] = defaultdict(list)
        """By the name of their type."""
        self._inner: dict[tuple[str, int | None], list[Place]] = defaultdict(list)
        self._constructors: set[Place] = set()
        self._entered: set[str] = set()
        self._tested_names: set[str] = set()
        self._closest = cache(self._find_closest)
        for file in self._loaded:
            for index, row in enumerate(file.functions):
                if not row.test:
                    self._enter(file, row, (file.path, index))

    def _enter(self, file: FileFacts, row: Function, place: Place) -> None:
        *owners, name = [row.symbol] if file.language == "bash" else re.split(r"\.|::", row.symbol)
        if row.parent is not None or _runs_unasked(name, owners, file):
            self._inner[file.path, row.parent].append(place)
        elif not owners:
            self._functions[name].append(place)
        elif name in _CONSTRUCTORS or name == owners[-1]:
            self._functions[owners[-1]].append(place)
            self._constructors.add(place)
        else:
            self._methods[name.strip("#?!=") or name].append(place)
            if _IMPLICIT.fullmatch(name):
                self._implied[owners[-1]].append(place)

    def from_tests(self) -> Iterator[Place]:
        for file in self._testers:
            whole, references = file.path in self._graph.tests, file.references
            texts = [words for row, words in zip(file.functions, references.by_row, strict=False) if whole or row.test]
            names = set(" ".join([references.outside if whole else "", *texts]).split())
            self._tested_names |= names
            for name in names:
                yield from self._closest(file.path, name, True)

    def on_load(self) -> Iterator[Place]:
        """What runs without being called by name. Ask `from_tests` first."""
        for name in self._tested_names:
            yield from self._implied.pop(name, ())
        for file in self._loaded:
            yield from self._inner.get((file.path, None), ())
            if file.language != "rust":  # where only declarations stand outside functions
                yield from (place for place in self._named_outside(file) if place not in self._constructors)

    def _named_outside(self, file: FileFacts) -> Iterator[Place]:
        for name in filter(self._functions.__contains__, file.references.outside.split()):
            yield from self._closest(file.path, name, False)

    def _base_constructors(self, file: FileFacts) -> Iterator[Place]:
        """Once a file's code runs, so may the constructors of the types that it extends or holds."""
        if file.path not in self._entered:
            self._entered.add(file.path)
            named = (place for place in self._named_outside(file) if place[0] != file.path)
            yield from filter(self._constructors.__contains__, named)

    def from_row(self, place: Place) -> Iterator[Place]:
        """The receiver's type is not known, so a call may go to any method of that name that the tests load."""
        path, index = place
        yield from self._inner.get(place, ())
        yield from self._base_constructors(self._graph.files[path])
        for name in self._graph.files[path].references.by_row[index].split():
            if name in self._functions:
                yield from self._closest(path, name, False)
            yield from self._methods.pop(name, ())  # needed only once
            yield from self._implied.pop(name, ())

    def _find_closest(self, path: str, name: str, methods_too: bool) -> list[Place]:
        """Those in the file itself, else in what it imports, else in what those load."""
        graph = self._graph
        candidates = [*self._functions.get(name, ()), *(self._methods.get(name, ()) if methods_too else ())]
        imported = graph.imports(path)
        near = [place for place in candidates if place[0] == path] or [p for p in candidates if p[0] in imported]
        return near or [place for place in candidates if graph.bits[place[0]] & graph.loaded_by(path)]


def _with_tests(graph: ImportGraph) -> list[FileFacts]:
    return [f for f in graph.files.values() if f.path in graph.tests or any(row.test for row in f.functions)]


def _runs_unasked(name: str, owners: Sequence[str], file: FileFacts) -> bool:
    if owners:
        return name == "<anonymous>"
    return name in _NAMELESS or (name == "init" and file.language == "go")

"""The import graph, and how far each file's influence goes in it."""

from collections.abc import Collection, Mapping
from functools import cached_property

import networkx

from scorecard.engines.hotspots.links import Links
from scorecard.facts import FileFacts
from scorecard.pack import Locate

EXTRACTORS = ("imports", "namespaces", "references")


class ImportGraph:
    """An edge runs from a file to one that it uses. Sets of files are the bits of an integer."""

    def __init__(self, files: Mapping[str, FileFacts], tests: Collection[str], locators: Mapping[str, Locate]) -> None:
        self.files = files
        self.tests = frozenset(tests)
        self.bits = {path: 1 << index for index, path in enumerate(files)}
        links = Links(files, locators)
        self._graph = networkx.DiGraph()
        self._graph.add_nodes_from(files)
        self._graph.add_edges_from(
            (path, used)
            for path, file in files.items()
            for used in links.of(file)
            if path in self.tests or used not in self.tests
        )

    def imports(self, path: str) -> Collection[str]:
        used: Collection[str] = self._graph.succ[path]
        return used

    def loaded_by(self, path: str) -> int:
        """The file itself, and all that it uses, directly or through others."""
        return self._downstream[path]

    def dependents(self, path: str) -> int:
        """How many shipped files use it, directly or through others."""
        return (self._upstream[path] & self._shipped & ~self.bits[path]).bit_count()

    def direct_dependents(self, path: str) -> int:
        return sum(user not in self.tests for user in self._graph.pred[path])

    @cached_property
    def _shipped(self) -> int:
        return sum(bit for path, bit in self.bits.items() if path not in self.tests)

    @cached_property
    def _downstream(self) -> dict[str, int]:
        return self._closure(self._components)

    @cached_property
    def _upstream(self) -> dict[str, int]:
        return self._closure(self._components.reverse(copy=False))

    @cached_property
    def _components(self) -> networkx.DiGraph:
        """The graph with each cycle as one node."""
        return networkx.condensation(self._graph)

    def _closure(self, components: networkx.DiGraph) -> dict[str, int]:
        """One topological pass, where a search from each file would be quadratic."""
        within: dict[int, int] = {}
        for node in reversed(list(networkx.topological_sort(components))):
            within[node] = sum(self.bits[path] for path in components.nodes[node]["members"])
            for successor in components.succ[node]:
                within[node] |= within[successor]
        return {path: within[node] for path, node in self._components.graph["mapping"].items()}

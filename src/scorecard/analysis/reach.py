"""Builds a tree's import graph, and tells how near its tests come to the rows that have no coverage."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from scorecard import registry
from scorecard.engines.crap import Scored
from scorecard.engines.hotspots.graph import EXTRACTORS, ImportGraph
from scorecard.engines.hotspots.links import family
from scorecard.engines.hotspots.reach import reach
from scorecard.facts import FileFacts
from scorecard.model import Row
from scorecard.pack import Locate, Project
from scorecard.syntax import parse_files
from scorecard.workspace.files import Workspace
from scorecard.workspace.layout import Role
from scorecard.workspace.sources import Source


def read_code(workspace: Workspace, sources: Iterable[Source]) -> dict[str, FileFacts]:
    """What `import_graph` needs: the shipped code and the tests."""
    paths = [source.path for source in sources if source.role in (Role.SHIPPED, Role.TEST)]
    facts = parse_files(workspace.root, paths, EXTRACTORS, outline=True, cache=workspace.store)
    return dict(zip(paths, facts, strict=True))


def import_graph(workspace: Workspace, sources: Iterable[Source], files: Mapping[str, FileFacts]) -> ImportGraph:
    tests = {source.path for source in sources if source.role is Role.TEST}
    tests |= {path for path, file in files.items() if file.test}
    return ImportGraph(files, tests, _locators(workspace, {family(file.language) for file in files.values()}))


def _locators(workspace: Workspace, families: set[str]) -> dict[str, Locate]:
    """Any installed pack may lend its knowledge of a language, whether or not it is this project's."""
    project = Project(
        workspace.root, workspace.files, (), (), (), Path(os.devnull), {}, lambda *_: None, lambda _: None
    )
    locators: dict[str, Locate] = {}
    for pack in registry.installed_packs(workspace.root).values():
        if pack.locate and (wanted := families.intersection(pack.languages)):
            locators |= dict.fromkeys(wanted, pack.locate(project, ()))
    return locators


def with_reach(rows: Sequence[Row], graph: ImportGraph) -> list[Row]:
    """The rows, with `reach` on those whose coverage is missing."""
    if all(row.basis != "missing" for row in rows):
        return list(rows)
    found = {}
    for (path, index), how in reach(graph).items():
        function = graph.files[path].functions[index]
        found[path, function.start_line, function.symbol] = how
    return [
        replace(row, reach=found.get((row.file, row.start_line, row.symbol), "unreached"))
        if row.basis == "missing"
        else row
        for row in rows
    ]


def scored_with_reach(rows: Sequence[Scored], workspace: Workspace, sources: Sequence[Source]) -> list[Scored]:
    related = _related(sources, {scored.row.file for scored in rows if scored.row.basis == "missing"})
    hinted = with_reach(
        [scored.row for scored in rows], import_graph(workspace, related, read_code(workspace, related))
    )
    return [scored._replace(row=row) for scored, row in zip(rows, hinted, strict=True)]


def _related(sources: Sequence[Source], files: set[str]) -> list[Source]:
    """The code in these files' languages; none if it has no test to start from. Rust's tests may be in any file."""
    families = {family(source.language) for source in sources if source.path in files}
    related = [source for source in sources if family(source.language) in families]
    return related if "rust" in families or any(source.role is Role.TEST for source in related) else []

"""Lists functions and their complexity. Runs no tool and needs no pack."""

import os
from collections.abc import Sequence
from pathlib import Path

from scorecard.config import Config
from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts
from scorecard.model import ListedFile, ListedFunction, Listing
from scorecard.store import Store
from scorecard.syntax import parse_files
from scorecard.text import valid_unicode
from scorecard.workspace.files import open_workspace
from scorecard.workspace.sources import Inventory, LeftOut, source_language


def list_functions(folder: Path, paths: Sequence[Path], config: Config, *, tests: bool = False) -> Listing:
    """`paths` and the result's file names are relative to `folder`. A file that is named is always listed."""
    left_out = LeftOut()
    names = sorted({name for path in paths for name in _sources_at(folder, path, config, left_out, tests)})
    files = list(left_out.pick_files(parse_files(folder, names, outline=True, cache=Store(folder)), tests=tests))
    functions = tuple(
        ListedFunction(row.symbol, valid_unicode(facts.path), row.start_line, row.end_line, row.cc)
        for facts in files
        for row in facts.functions
        if left_out.keeps(facts.path, row, tests=tests)
    )
    return Listing(functions, tuple(map(_listed, files)), left_out.by_reason())


def _sources_at(folder: Path, path: Path, config: Config, left_out: LeftOut, tests: bool) -> list[str]:
    target = folder / path
    name = os.path.relpath(target, folder)
    if target.is_file():
        if not source_language(folder, name):
            raise ScorecardError(f"{path} is not in a language that sc reads. Name a source file or a folder.")
        return [name]
    if not target.exists():
        raise ScorecardError(f"there is no file or folder {path}. Check the path.")
    prefix = "" if name == "." else f"{name}/"
    inside = "" if name.split("/")[0] == ".." else prefix
    inventory = Inventory(open_workspace(target), config.scope, prefix=inside)
    return [prefix + source for source in left_out.pick_sources(inventory.sources, tests=tests)]


def _listed(facts: FileFacts) -> ListedFile:
    return ListedFile(valid_unicode(facts.path), facts.language, facts.loc, facts.approximate, facts.skipped)

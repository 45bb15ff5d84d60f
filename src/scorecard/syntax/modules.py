"""Carries `#[cfg(test)] mod x;` and `#[cfg(...)] mod x;` from the Rust file that says so to the module's own files."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from msgspec.structs import replace

from scorecard.facts import FileFacts, Module

_FOLDER_OWNERS = ("mod.rs", "lib.rs", "main.rs")


def possible_declarers(paths: Iterable[str]) -> set[str]:
    """The files that could declare these Rust files, or a module above them."""
    folders = {folder for path in paths if path.endswith(".rs") for folder in PurePosixPath(path).parents}
    inside = {str(folder / owner) for folder in folders for owner in _FOLDER_OWNERS}
    return inside | {f"{folder}.rs" for folder in folders if folder.name}


def inherit(files: Mapping[str, FileFacts]) -> dict[str, FileFacts]:
    """A file is test code, or conditional, if every declaration of it is."""
    declarations: dict[str, list[tuple[str, Module]]] = {}
    for file in files.values():
        for module in file.modules:
            for path in filter(files.__contains__, _files_of(file.path, module)):
                declarations.setdefault(path, []).append((file.path, module))
    result, conditional = dict(files), set()
    for path in _declarers_first(declarations):
        links = declarations[path]
        test = all(module.test or result[owner].test for owner, module in links)
        if all(module.conditional or owner in conditional for owner, module in links):
            conditional.add(path)
        result[path] = _marked(files[path], test, path in conditional)
    return result


def _files_of(declarer: str, module: Module) -> Iterator[str]:
    folder, name = posixpath.split(declarer)
    if module.path.endswith(".rs"):
        yield posixpath.normpath(posixpath.join(folder, module.path))
        return
    base = posixpath.join(folder if name in _FOLDER_OWNERS else declarer.removesuffix(".rs"), module.path)
    yield from (f"{base}.rs", f"{base}/mod.rs")


def _declarers_first(declarations: Mapping[str, list[tuple[str, Module]]]) -> list[str]:
    graph = {path: {owner for owner, _ in links} for path, links in declarations.items()}
    try:
        return [path for path in TopologicalSorter(graph).static_order() if path in declarations]
    except CycleError:  # The compiler rejects circular modules.
        return []


def _marked(file: FileFacts, test: bool, conditional: bool) -> FileFacts:
    if not (test or conditional):
        return file
    rows = (replace(row, test=row.test or test, conditional=row.conditional or conditional) for row in file.functions)
    return replace(file, test=file.test or test, functions=tuple(rows))

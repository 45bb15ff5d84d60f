"""Rust's `use` trees, and the paths that reach a crate or module without one."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from scorecard.facts import Import
from scorecard.syntax.nodes import line, parts, text

_MODULE_PATH = re.compile(r"(?:::)?([a-z_]\w*(?:::\w+)+)")


def _use(node: Node) -> Iterator[Import]:
    pending = [(node.child_by_field_name("argument"), "")]
    while pending:
        tree, prefix = pending.pop()
        if tree is None:
            continue
        if tree.type == "use_list":
            pending += [(branch, prefix) for branch in reversed(parts(tree))]
        elif tree.type == "scoped_use_list":
            pending.append((tree.child_by_field_name("list"), f"{prefix}{text(tree.child_by_field_name('path'))}::"))
        else:
            yield _leaf(tree, prefix)


def _leaf(tree: Node, prefix: str) -> Import:
    written = text(tree.child_by_field_name("path") if tree.type == "use_as_clause" else tree)
    path = "".join((prefix + written).split()).lstrip(":").removesuffix("::self")
    return Import(line(tree), path.removesuffix("::*"), ("*",) if path.endswith("*") else ())


def _extern_crate(node: Node) -> Iterator[Import]:
    yield Import(line(node), text(node.child_by_field_name("name")))


def _path(node: Node) -> Iterator[Import]:
    if found := _MODULE_PATH.match(text(node)):
        yield Import(line(node), found[1], inline=True)


READERS: dict[str, Callable[[Node], Iterator[Import]]] = {
    "use_declaration": _use,
    "extern_crate_declaration": _extern_crate,
    "scoped_identifier": _path,
    "scoped_type_identifier": _path,
}

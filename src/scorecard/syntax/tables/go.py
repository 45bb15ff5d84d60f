"""Go."""

import re
from collections.abc import Iterable
from itertools import takewhile

from tree_sitter import Node

from scorecard.syntax.nodes import child, parts, text
from scorecard.syntax.table import (
    CONDITIONAL,
    PLAIN,
    Shape,
    Table,
    Traits,
    anonymous,
    children_except,
    named,
    operators,
)

_PLATFORM_FILE = re.compile(
    r"[^/]_(?:aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9|solaris|wasip1"
    r"|windows|zos|386|amd64|arm|arm64|loong64|mips|mips64|mips64le|mipsle|ppc64|ppc64le|riscv64|s390x|sparc64|wasm)"
    r"(?:_test)?\.go$"
)
_CONSTRAINT = re.compile(r"//(?:go:build|\s*\+build)\s")


def _method(node: Node) -> Shape | None:
    body, name, receiver = map(node.child_by_field_name, ("body", "name", "receiver"))
    if body is None:
        return None
    declaration = child(receiver, "parameter_declaration") if receiver else None
    owner = re.search(r"\w+", text(declaration.child_by_field_name("type"))) if declaration else None
    return Shape(body, name, f"{owner[0]}.{text(name)}" if owner else None)


def _only_name(spec: Node) -> Node | None:
    names = [name for name in spec.children_by_field_name("name") if name.is_named]
    return names[0] if len(names) == 1 else None


def _key(element: Node) -> Node | None:
    key = element.child_by_field_name("key")
    return next(iter(parts(key)), None) if key else None


def _is_private(node: Node, name: str) -> bool:
    return not name.rpartition(".")[2][:1].isupper()


def _file_traits(root: Node, path: str) -> Traits:
    header: Iterable[Node] = takewhile(lambda node: node.type == "comment", root.children)
    constrained = _PLATFORM_FILE.search(path) or any(_CONSTRAINT.match(text(comment)) for comment in header)
    return CONDITIONAL if constrained else PLAIN


GO = Table(
    grammar="go",
    functions={"function_declaration": named, "method_declaration": _method, "func_literal": anonymous},
    scopes={},
    decisions={
        "if_statement": "if",
        "for_statement": "for",
        "expression_case": "case",
        "type_case": "case",
        "communication_case": "case",
        "binary_expression": operators("&&", "||"),
    },
    statements={"statement_list": children_except("type_declaration", "const_declaration", "empty_statement")},
    blocks=frozenset({"block"}),
    bindings={"var_spec": _only_name, "keyed_element": _key},
    is_private=_is_private,
    file_traits=_file_traits,
    wrappers=frozenset({"parenthesized_expression", "expression_list", "literal_element"}),
)

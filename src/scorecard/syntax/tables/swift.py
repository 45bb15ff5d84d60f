"""Swift."""

import re

from tree_sitter import Node

from scorecard.syntax.nodes import child, parts, text
from scorecard.syntax.preprocessor import blank
from scorecard.syntax.table import (
    Shape,
    Table,
    both,
    case_unless,
    children_except,
    field,
    lists_wildcard,
    modifiers,
    tokens,
)

_ACCESSORS = {
    "computed_getter": "get",
    "computed_setter": "set",
    "computed_modify": "_modify",
    "willset_clause": "willSet",
    "didset_clause": "didSet",
}
_THROWN_TYPE = re.compile(rb"throws(\([\w. ]+\))")


def _function(node: Node) -> Shape | None:
    body = node.child_by_field_name("body")
    return Shape(body, child(node, "deinit") or node.child_by_field_name("name")) if body else None


def _member_name(member: Node | None) -> Node | None:
    return (child(member, "subscript") or member.child_by_field_name("name")) if member else None


def _implicit_getter(block: Node) -> Shape | None:
    if child(block, *_ACCESSORS):
        return None
    return Shape(block, _member_name(block.parent), first=block.parent)


def _accessor(node: Node) -> Shape | None:
    body, word = child(node, "{"), _ACCESSORS[node.type]
    keyword = child(node, word, "getter_specifier", "setter_specifier", "modify_specifier")
    owner = _member_name(node.parent.parent if node.parent else None)
    return Shape(body, keyword, f"{text(owner)}.{word}") if body else None


def _is_catch_all(entry: Node) -> bool:
    return bool(child(entry, "default_keyword")) or lists_wildcard(
        p for p in parts(entry) if p.type == "switch_pattern"
    )


def _is_private(node: Node, name: str) -> bool:
    declaration: Node | None = node
    while declaration and not declaration.type.endswith("_declaration"):
        declaration = declaration.parent
    return not modifiers(declaration or node).isdisjoint(("private", "fileprivate"))


SWIFT = Table(
    grammar="swift",
    functions={
        "function_declaration": _function,
        "init_declaration": _function,
        "deinit_declaration": _function,
        "computed_property": _implicit_getter,
        **dict.fromkeys(_ACCESSORS, _accessor),
        "lambda_literal": lambda closure: Shape(closure, anonymous=True),
    },
    scopes={"class_declaration": field("name")},
    decisions={
        "if_statement": "if",
        "guard_statement": "guard",
        "ternary_expression": tokens({"?": "conditional"}),
        "for_statement": "for",
        "while_statement": "while",
        "repeat_while_statement": "repeat",
        "catch_block": "catch",
        "switch_entry": both(case_unless(_is_catch_all), tokens({"where_keyword": "where"})),
        "where_clause": "where",
        "conjunction_expression": tokens({"&&": "&&"}),
        "disjunction_expression": tokens({"||": "||"}),
        "nil_coalescing_expression": tokens({"??": "??"}),
    },
    statements={"statements": children_except("function_declaration", "class_declaration", "typealias_declaration")},
    blocks=frozenset({"{", "function_body", "computed_property", "lambda_literal"}),
    bindings={"property_declaration": field("name")},
    is_private=_is_private,
    preprocessor=True,
    prepare=lambda source: _THROWN_TYPE.sub(lambda match: b"throws" + blank(match[1]), source),
)

"""Java."""

from tree_sitter import Node

from scorecard.syntax.nodes import child
from scorecard.syntax.table import (
    C_FAMILY_DECISIONS,
    Shape,
    Table,
    anonymous,
    case_unless,
    children_except,
    field,
    lists_wildcard,
    modifiers,
    named,
    operators,
)

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration", "enum_constant")
_STATEMENTS = children_except(*_TYPES)


def _static_initializer(node: Node) -> Shape | None:
    body = child(node, "block")
    return Shape(body, spelling="static") if body else None


def _instance_initializer(block: Node) -> Shape | None:
    in_class = block.parent and block.parent.type in ("class_body", "enum_body_declarations")
    return Shape(block, spelling="<initializer>") if in_class else None


def _is_private(node: Node, name: str) -> bool:
    words = modifiers(node)
    if "private" in words:
        return True
    in_interface = node.parent and node.parent.type == "interface_body"
    return not (node.type in _TYPES or "public" in words or in_interface)


JAVA = Table(
    grammar="java",
    functions={
        "method_declaration": named,
        "constructor_declaration": named,
        "compact_constructor_declaration": named,
        "static_initializer": _static_initializer,
        "block": _instance_initializer,
        "lambda_expression": anonymous,
    },
    scopes=dict.fromkeys(_TYPES, field("name")),
    decisions={
        **C_FAMILY_DECISIONS,
        "enhanced_for_statement": "for",
        "switch_label": case_unless(lambda label: lists_wildcard(label.children, "default")),
        "guard": "guard",
        "binary_expression": operators("&&", "||"),
    },
    statements={
        "block": _STATEMENTS,
        "constructor_body": _STATEMENTS,
        "switch_block_statement_group": children_except("switch_label"),
    },
    blocks=frozenset({"block", "constructor_body"}),
    bindings={"variable_declarator": field("name")},
    is_private=_is_private,
    wrappers=frozenset({"parenthesized_expression", "cast_expression"}),
)

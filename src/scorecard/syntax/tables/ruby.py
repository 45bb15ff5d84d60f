"""Ruby. A block is never a row; a `->` lambda outside a method is."""

from tree_sitter import Node

from scorecard.syntax.nodes import parts, section_label, text
from scorecard.syntax.table import (
    Shape,
    Table,
    anonymous,
    case_unless,
    children_except,
    field,
    lists_wildcard,
    operators,
    tokens,
)

_HIDING = ("private", "protected", "private_class_method")
_STATEMENTS = children_except("method", "singleton_method", "rescue", "else", "ensure", "empty_statement")


def _method(node: Node) -> Shape:
    """An empty method's body is its `end`."""
    return Shape(node.child_by_field_name("body") or node.children[-1], node.child_by_field_name("name"))


def _is_catch_all(clause: Node) -> bool:
    pattern = clause.child_by_field_name("pattern") or clause
    return lists_wildcard(parts(pattern) if pattern.type == "alternative_pattern" else [pattern])


def _is_private(node: Node, name: str) -> bool:
    call = node.parent.parent if node.parent and node.parent.type == "argument_list" else None
    if call:
        return text(call.child_by_field_name("method")) in _HIDING
    return node.type == "method" and section_label(node, "identifier", ("public", *_HIDING)) in _HIDING


RUBY = Table(
    grammar="ruby",
    functions={"method": _method, "singleton_method": _method, "lambda": anonymous},
    scopes={"class": field("name"), "module": field("name")},
    decisions={
        **{kind: kind for kind in ("if", "elsif", "unless", "while", "until", "for", "when", "rescue")},
        **{f"{word}_modifier": tokens({word: word}) for word in ("if", "unless", "while", "until", "rescue")},
        "conditional": tokens({"?": "conditional"}),
        "in_clause": case_unless(_is_catch_all),
        "if_guard": "guard",
        "unless_guard": "guard",
        "binary": operators("&&", "||", "and", "or"),
        "operator_assignment": operators("&&=", "||="),
    },
    statements=dict.fromkeys(("body_statement", "block_body", "then", "else", "ensure", "do", "begin"), _STATEMENTS),
    blocks=frozenset({"body_statement", "block", "do_block", "end"}),
    bindings={"assignment": field("left"), "operator_assignment": field("left"), "pair": field("key")},
    is_private=_is_private,
    wrappers=frozenset({"parenthesized_statements"}),
)

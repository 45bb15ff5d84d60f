"""Dart. The grammar puts a function's signature beside its body, not around it."""

from itertools import pairwise

from tree_sitter import Node

from scorecard.syntax.nodes import child, parts, preceding, text
from scorecard.syntax.table import (
    Shape,
    Table,
    both,
    case_unless,
    children_except,
    first_child,
    is_underscored,
    lists_wildcard,
    tokens,
)

_TYPES = (
    "class_definition",
    "mixin_declaration",
    "extension_declaration",
    "extension_type_declaration",
    "enum_declaration",
)
_SIGNATURES = ("method_signature", "function_signature", "getter_signature", "setter_signature")


def _function(node: Node) -> Shape | None:
    head = next(preceding(node, _SIGNATURES), None)
    if head is None:
        return None
    signature = parts(head)[0] if head.type == "method_signature" else head
    if keyword := child(signature, "operator"):
        return Shape(_body(node), keyword, f"operator{text(keyword.next_sibling)}", first=head)
    # The last name, so that `Point.origin` inside `Point` is not `Point.Point.origin`.
    names = [part for part in signature.children if part.type == "identifier"]
    return Shape(_body(node), names[-1] if names else None, first=head)


def _body(holder: Node) -> Node:
    return next(iter(parts(holder)), holder)


def _lambda(node: Node) -> Shape | None:
    holder = node.child_by_field_name("body")
    return Shape(_body(holder), anonymous=True) if holder else None


def _handlers(statement: Node) -> list[tuple[Node, str]]:
    """`on A`, `catch (e)` and `on A catch (e)` are one handler each, and each follows a block."""
    code = [part for part in statement.children if not part.is_extra]
    return [(b, "catch") for a, b in pairwise(code) if a.type == "block" and b.type in ("on", "catch_clause")]


def _is_catch_all(case: Node) -> bool:
    return lists_wildcard(part for part in case.children if part.type == "constant_pattern")


_CASE = both(case_unless(_is_catch_all), tokens({"when": "guard"}))

DART = Table(
    grammar="dart",
    functions={"function_body": _function, "function_expression": _lambda},
    scopes=dict.fromkeys(_TYPES, first_child("identifier")),
    decisions={
        "if_statement": tokens({"if": "if", "when": "guard"}),
        "if_element": tokens({"if": "if", "when": "guard"}),
        "conditional_expression": tokens({"?": "conditional"}),
        "for_statement": "for",
        "for_element": "for",
        "while_statement": "while",
        "do_statement": "do",
        "try_statement": _handlers,
        "switch_statement_case": _CASE,
        "switch_expression_case": _CASE,
        "logical_and_expression": tokens({"logical_and_operator": "&&"}),
        "logical_or_expression": tokens({"logical_or_operator": "||"}),
        "if_null_expression": tokens({"??": "??"}),
        **dict.fromkeys(
            ("assignment_expression", "assignment_expression_without_cascade", "cascade_section"),
            tokens({"??=": "??="}),
        ),
    },
    statements={"block": children_except("local_function_declaration")},
    blocks=frozenset({"block"}),
    bindings=dict.fromkeys(("static_final_declaration", "initialized_identifier"), first_child("identifier")),
    is_private=is_underscored,
    decorators=frozenset({"annotation"}),
    prepare=lambda source: source.replace(b"\nlibrary;", b"\n        "),  # The grammar demands a name.
)

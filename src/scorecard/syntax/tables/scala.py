"""Scala."""

from tree_sitter import Node

from scorecard.syntax.nodes import child, parts, text
from scorecard.syntax.table import (
    Shape,
    Table,
    case_unless,
    children_except,
    field,
    modifiers,
    named,
    tokens,
)

_TYPES = ("class_definition", "object_definition", "trait_definition", "enum_definition", "given_definition")
_SHORT_CIRCUITS = ("&&", "||", "&&=", "||=")
_STATEMENTS = children_except(*_TYPES, "function_definition", "import_declaration", "type_definition")


def _lambda(node: Node) -> Shape | None:
    arrow = child(node, "=>", "?=>")
    body = arrow.next_named_sibling if arrow else None
    return Shape(body, anonymous=True) if body else None


def _partial_function(cases: Node) -> Shape | None:
    is_syntax = cases.parent and cases.parent.type in ("match_expression", "catch_clause")
    return None if is_syntax else Shape(cases, anonymous=True)


def _is_wildcard(case: Node) -> bool:
    pattern = case.child_by_field_name("pattern")
    while pattern and pattern.type == "alternative_pattern" and not child(pattern, "wildcard"):
        pattern = child(pattern, "alternative_pattern")
    return bool(pattern and pattern.type in ("wildcard", "alternative_pattern"))


def _catch(clause: Node) -> list[tuple[Node, str]]:
    """Every arm counts here, so this adds those that the rule for `case` leaves out."""
    cases = child(clause, "case_block", "indented_cases")
    return [(case, "catch") for case in parts(cases) if _is_wildcard(case)] if cases else [(clause, "catch")]


def _short_circuit(infix: Node) -> list[tuple[Node, str]]:
    operator = infix.child_by_field_name("operator")
    return [(operator, text(operator))] if operator and text(operator) in _SHORT_CIRCUITS else []


def _is_private(node: Node, name: str) -> bool:
    return any(word.startswith(("private", "protected")) for word in modifiers(node))


SCALA = Table(
    grammar="scala",
    indented_blocks=True,
    functions={"function_definition": named, "lambda_expression": _lambda, "case_block": _partial_function},
    scopes=dict.fromkeys(_TYPES, field("name")),
    decisions={
        "if_expression": "if",
        "enumerator": tokens({"<-": "for"}),
        "while_expression": "while",
        "do_while_expression": "do",
        "catch_clause": _catch,
        "case_clause": case_unless(_is_wildcard),
        "guard": "guard",
        "infix_expression": _short_circuit,
    },
    statements={"block": _STATEMENTS, "indented_block": _STATEMENTS},
    blocks=frozenset({"block", "indented_block"}),
    bindings={"val_definition": field("pattern"), "var_definition": field("pattern")},
    is_private=_is_private,
    wrappers=frozenset({"parenthesized_expression", "block", "indented_block"}),
)

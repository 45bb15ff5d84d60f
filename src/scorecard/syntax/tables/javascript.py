"""JavaScript, TypeScript and TSX, whose grammars share their node kinds."""

from collections.abc import Iterable

from msgspec.structs import replace
from tree_sitter import Node

from scorecard.syntax.nodes import child, text
from scorecard.syntax.table import (
    C_FAMILY_DECISIONS,
    Shape,
    Table,
    anonymous,
    field,
    itself,
    operators,
)

# The statements that Istanbul counts.
_STATEMENTS = (
    "break_statement", "continue_statement", "debugger_statement", "return_statement", "throw_statement",
    "try_statement", "if_statement", "for_statement", "for_in_statement", "while_statement", "do_statement",
    "switch_statement", "with_statement", "labeled_statement",
)  # fmt: skip
_FIELDS = ("field_definition", "public_field_definition")


def _function(node: Node) -> Shape | None:
    body, name = node.child_by_field_name("body"), node.child_by_field_name("name")
    if body is None:
        return None
    return Shape(body, name, text(name).strip("\"'") or None, anonymous=name is None)


def _static_block(node: Node) -> Shape | None:
    body = node.child_by_field_name("body")
    return Shape(body, spelling="static") if body else None


def _class_name(node: Node) -> Node | None:
    if name := node.child_by_field_name("name"):
        return name
    parent = node.parent
    return parent.child_by_field_name("name") if parent and parent.type == "variable_declarator" else None


def _unless_directive(statement: Node) -> Iterable[Node]:
    return () if statement.child(0).type == "string" else (statement,)


def _if_initialised(declarator: Node) -> Iterable[Node]:
    return (declarator,) if declarator.child_by_field_name("value") else ()


def _is_private(node: Node, name: str) -> bool:
    if name.startswith(("_", "#")):
        return True
    member = node if node.type == "method_definition" else node.parent
    if member and member.type in ("method_definition", *_FIELDS):
        return text(child(member, "accessibility_modifier")) in ("private", "protected")
    return False


JAVASCRIPT = Table(
    grammar="javascript",
    functions={
        "function_declaration": _function,
        "function_expression": _function,
        "generator_function_declaration": _function,
        "generator_function": _function,
        "method_definition": _function,
        "arrow_function": anonymous,
        "class_static_block": _static_block,
    },
    scopes=dict.fromkeys(("class_declaration", "abstract_class_declaration", "class"), _class_name),
    decisions={
        **C_FAMILY_DECISIONS,
        "for_in_statement": "for",
        "switch_case": "case",
        "binary_expression": operators("&&", "||", "??"),
        "augmented_assignment_expression": operators("&&=", "||=", "??="),
    },
    statements={
        **dict.fromkeys(_STATEMENTS, itself),
        "expression_statement": _unless_directive,
        "variable_declarator": _if_initialised,
    },
    blocks=frozenset({"statement_block"}),
    bindings={
        "variable_declarator": field("name"),
        "assignment_expression": field("left"),
        "augmented_assignment_expression": field("left"),
        "assignment_pattern": field("left"),
        "object_assignment_pattern": field("left"),
        "required_parameter": field("pattern"),
        "pair": field("key"),
        "field_definition": field("property"),
        "public_field_definition": field("name"),
    },
    is_private=_is_private,
    wrappers=frozenset({"parenthesized_expression", "as_expression", "satisfies_expression", "type_assertion"}),
    decorators=frozenset({"decorator"}),
    anonymous_rows=True,
    utf16_columns=True,
)
TYPESCRIPT = replace(JAVASCRIPT, grammar="typescript")
TSX = replace(JAVASCRIPT, grammar="tsx")

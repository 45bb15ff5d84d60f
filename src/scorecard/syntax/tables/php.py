"""PHP."""

from tree_sitter import Node

from scorecard.syntax.nodes import child, text
from scorecard.syntax.table import (
    C_FAMILY_DECISIONS,
    Shape,
    Table,
    anonymous,
    children_except,
    field,
    first_child,
    has_modifier,
    named,
    operators,
)

_TYPES = ("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration")
_STATEMENTS = children_except(*_TYPES, "function_definition", "empty_statement", "text_interpolation")


def _hook(node: Node) -> Shape | None:
    body, keyword = node.child_by_field_name("body"), child(node, "name")
    declaration = node.parent.parent if node.parent else None
    element = child(declaration, "property_element") if declaration else None
    owner = text(element.child_by_field_name("name")) if element else ""
    return Shape(body, keyword, f"{owner}::{text(keyword)}" if owner else None) if body else None


PHP = Table(
    grammar="php",
    functions={
        "function_definition": named,
        "method_declaration": named,
        "property_hook": _hook,
        "anonymous_function": anonymous,
        "arrow_function": anonymous,
    },
    scopes=dict.fromkeys(_TYPES, field("name")),
    decisions={
        **C_FAMILY_DECISIONS,
        "else_if_clause": "elseif",
        "foreach_statement": "foreach",
        "case_statement": "case",
        "match_conditional_expression": "arm",
        "binary_expression": operators("&&", "||", "and", "or", "??"),
        "augmented_assignment_expression": operators("??="),
    },
    statements={"compound_statement": _STATEMENTS, "colon_block": _STATEMENTS},
    blocks=frozenset({"compound_statement"}),
    bindings={
        "assignment_expression": field("left"),
        "array_element_initializer": first_child("string", "encapsed_string"),
    },
    is_private=has_modifier("private", "protected", kind="visibility_modifier"),
    separator="::",
)

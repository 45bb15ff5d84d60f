"""C#."""

from msgspec.structs import replace
from tree_sitter import Node

from scorecard.syntax.nodes import child, parts, text
from scorecard.syntax.table import (
    C_FAMILY_DECISIONS,
    Shape,
    Table,
    anonymous,
    case_unless,
    children_except,
    field,
    modifiers,
    named,
    operators,
)

_TYPES = ("class_declaration", "struct_declaration", "interface_declaration", "record_declaration")


def _member_name(member: Node) -> Node | None:
    return member.child_by_field_name("name") or child(member, "this")


def _expression_property(node: Node) -> Shape | None:
    body = child(node, "arrow_expression_clause")
    return Shape(body, _member_name(node)) if body else None


def _accessor(node: Node) -> Shape | None:
    body, keyword = node.child_by_field_name("body"), node.child_by_field_name("name")
    owner = _owner(node)
    return Shape(body, keyword, f"{text(_member_name(owner))}.{text(keyword)}") if body else None


def _owner(member: Node) -> Node:
    """The property of an accessor, or the type of a member."""
    return (member.parent.parent if member.parent else None) or member


def _operator(node: Node) -> Shape | None:
    body, sign = node.child_by_field_name("body"), node.child_by_field_name("operator")
    spelling = f"operator{text(sign)}" if sign else f"operator {text(node.child_by_field_name('type'))}"
    return Shape(body, child(node, "operator"), spelling) if body else None


def _destructor(node: Node) -> Shape | None:
    shape = named(node)
    return replace(shape, spelling=f"~{text(shape.name)}") if shape else None


def _delegate(node: Node) -> Shape | None:
    body = child(node, "block")
    return Shape(body, anonymous=True) if body else None


def _is_catch_all(arm: Node) -> bool:
    pattern = next(iter(parts(arm)), None)
    while pattern and pattern.type == "or_pattern" and not child(pattern, "discard"):
        pattern = pattern.child_by_field_name("left")
    return arm.child(0).type == "default" or bool(pattern and pattern.type in ("discard", "or_pattern"))


def _is_private(node: Node, name: str) -> bool:
    words = modifiers(node, "modifier")
    if not words.isdisjoint(("private", "protected")):
        return True
    if node.type == "accessor_declaration":
        return _is_private(_owner(node), name)
    implied = node.type in _TYPES or _owner(node).type == "interface_declaration"
    return not (implied or "public" in words or child(node, "explicit_interface_specifier"))


CSHARP = Table(
    grammar="csharp",
    functions={
        "method_declaration": named,
        "constructor_declaration": named,
        "local_function_statement": named,
        "destructor_declaration": _destructor,
        "operator_declaration": _operator,
        "conversion_operator_declaration": _operator,
        "property_declaration": _expression_property,
        "indexer_declaration": _expression_property,
        "accessor_declaration": _accessor,
        "lambda_expression": anonymous,
        "anonymous_method_expression": _delegate,
    },
    scopes=dict.fromkeys(_TYPES, field("name")),
    decisions={
        **C_FAMILY_DECISIONS,
        "foreach_statement": "foreach",
        "catch_filter_clause": "guard",
        "switch_section": case_unless(_is_catch_all),
        "switch_expression_arm": case_unless(_is_catch_all),
        "when_clause": "guard",
        "from_clause": "from",
        "where_clause": "where",
        "binary_expression": operators("&&", "||", "??"),
        "assignment_expression": operators("??="),
    },
    statements={"block": children_except("local_function_statement", "empty_statement")},
    blocks=frozenset({"block"}),
    bindings={
        "variable_declarator": field("name"),
        "property_declaration": field("name"),
        "assignment_expression": field("left"),
    },
    is_private=_is_private,
    wrappers=frozenset({"parenthesized_expression", "cast_expression"}),
    preprocessor=True,
)

"""C and C++, whose grammars share their node kinds."""

import re

from msgspec.structs import replace
from tree_sitter import Node

from scorecard.syntax.macros import hide_macros
from scorecard.syntax.nodes import child, parts, section_label, text
from scorecard.syntax.table import (
    C_FAMILY_DECISIONS,
    Shape,
    Table,
    anonymous,
    case_unless,
    children_except,
    field,
    modifiers,
    operators,
)

_TYPES = ("class_specifier", "struct_specifier", "union_specifier")
_NAMES = (
    "identifier", "field_identifier", "type_identifier", "qualified_identifier", "operator_name", "operator_cast",
    "destructor_name", "template_function", "template_method",
)  # fmt: skip
_KEYWORDS = ("if", "else", "for", "while", "switch", "catch", "return", "do")
_TEMPLATE_ARGUMENTS = re.compile(r"<[^<>]*>")
_STATEMENTS = children_except(*_TYPES, "function_definition", "type_definition", "case_statement")


def _declared_name(declarator: Node | None) -> Node | None:
    while declarator and declarator.type not in _NAMES:
        inner = declarator.child_by_field_name("declarator")
        declarator = inner or next((p for p in parts(declarator) if p.type.endswith(("declarator", *_NAMES))), None)
    return declarator


def _spelling(name: Node) -> str:
    """Without template arguments, or the parameters of a conversion operator."""
    spelling, *operator = re.split(r"\b(?=operator\b)", text(name), maxsplit=1)
    while _TEMPLATE_ARGUMENTS.search(spelling):
        spelling = _TEMPLATE_ARGUMENTS.sub("", spelling)
    return re.sub(r"\s*::\s*", "::", spelling) + re.sub(r"(?s)(?<!operator)(?<!operator )\(.*", "", "".join(operator))


def _function(node: Node) -> Shape | None:
    """Around macros the grammar sees definitions that are none: a `for_each(x) {` loop, a `MACRO namespace a {`."""
    body = node.child_by_field_name("body") or child(node, "try_statement")
    declarator, parent = node.child_by_field_name("declarator"), node.parent
    name = _declared_name(declarator)
    if not (body and name and parent) or "(" not in text(declarator) or text(name) in _KEYWORDS:
        return None
    if parent.type == "compound_statement" and _is_macro_loop(node):
        return None
    return Shape(
        body, _last_part(name), _spelling(name), first=parent if parent.type == "template_declaration" else None
    )


def _is_macro_loop(node: Node) -> bool:
    declarator = node.child_by_field_name("declarator")
    if not node.child_by_field_name("type") or (declarator or node).type == "parenthesized_declarator":
        return True
    return any(part.has_error for part in node.children[:-1])


def _last_part(name: Node) -> Node:
    while inner := name.child_by_field_name("name"):
        name = inner
    return name


def _type_name(node: Node) -> Node | None:
    name = node.child_by_field_name("name")
    return _last_part(name) if name and node.child_by_field_name("body") else None


def _is_private(node: Node, name: str) -> bool:
    member = node.parent if node.parent and node.parent.type == "template_declaration" else node
    body = member.parent
    if body is None or body.type != "field_declaration_list":
        return "static" in modifiers(node, "storage_class_specifier")
    default = "private" if (body.parent or body).type == "class_specifier" else "public"
    label = section_label(member, "access_specifier", ("public", "protected", "private"))
    return (label or default) != "public"


C = Table(
    grammar="c",
    functions={"function_definition": _function, "lambda_expression": anonymous},
    scopes={},
    decisions={
        **C_FAMILY_DECISIONS,
        "for_range_loop": "for",
        "seh_except_clause": "except",
        "case_statement": case_unless(lambda case: case.child(0).type == "default"),
        "binary_expression": operators("&&", "||", "and", "or"),
        "fold_expression": operators("&&", "||", "and", "or"),
    },
    statements={"compound_statement": _STATEMENTS},
    blocks=frozenset({"compound_statement"}),
    bindings={"init_declarator": field("declarator"), "field_declaration": field("declarator")},
    is_private=_is_private,
    preprocessor=True,
    prepare=hide_macros,
)
CPP = replace(C, grammar="cpp", scopes=dict.fromkeys(_TYPES, _type_name), separator="::")

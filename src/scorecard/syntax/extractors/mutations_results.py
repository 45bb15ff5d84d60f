"""What a function returns, and what a mutant can return instead."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from scorecard.syntax.extractors.mutations_table import KINDS
from scorecard.syntax.nodes import parts, text

_FUNCTION = re.compile(
    r"(function|method)_(declaration|definition|item|body)|(func|lambda)_literal|(closure|lambda|function)_expression"
)
_PLAIN_VALUE = re.compile(
    r"true|false|integer|float|number|string|array|hash|identifier|instance_variable|.*_literal"
    r"|member_(access_)?expression|subscript_expression|element_reference|template_string"
)
_LITERALS = {
    "true": "false",
    "false": "true",
    "True": "False",
    "False": "True",
    "0": "1",
    r"-?[1-9]\d*": "0",
    r"0\.0": "1.0",
    r"-?\d+\.\d+": "0.0",
    '""': '"mutant"',
    r'"[^"\n]*"': '""',
    r"None|null|nil|undefined|NULL|nullptr|default|\{\}|(?i:true|false)": "",
}
# TypeScript's `!` makes `undefined` fit every type.
_NOTHING = {
    "python": "None",
    "javascript": "undefined",
    "typescript": "undefined!",
    "tsx": "undefined!",
    "php": "null",
    "ruby": "nil",
    "csharp": "default",
    "c": "0",
    "cpp": "{}",
}
_BY_TYPE = {
    "go": {r"u?int\d*|float\d+|byte|rune": "0", "string": '""', r"error|any|(\*|\[\]|map\[).*": "nil"},
    "java": {"int|long|short|byte|char|float|double": "0", r"(?!boolean$).+": "null"},
    "rust": {r"[iu](\d+|size)": "0", r"f\d+": "0.0", "Option<.*": "None", "String|Vec<.*": "Default::default()"},
    "kotlin": {"Int|Long": "0", "Double": "0.0", "String": '""', r".*\?": "null"},
    "swift": {"Int|Double": "0", "String": '""', r".*\?": "nil"},
    "scala": {"Int|Long|Double": "0", "String": '""', r"Option\[.*": "None"},
    "dart": {"int|double|num": "0", "String": '""', r".*\?": "null"},
}


def returned(node: Node, language: str) -> list[Node]:
    """The expression, if there is one. Dart's grammar leaves a call in pieces."""
    if node.type in KINDS.tails:
        value = _tail(node, language)
    elif node.type in KINDS.returns and node.child_count and text(node.children[0]) == "return":
        value = [part for part in parts(node) if part != node.children[0]]
    else:
        return []
    if len(value) != 1:
        return value if language == "dart" else []
    return parts(value[0])[-1:] if language == "go" else value


def _tail(function: Node, language: str) -> list[Node]:
    """Without a declared type, a last call is often made only for its effect, and no test could miss its value."""
    value = _last_expression(function, language)
    if not value or value[0].type in KINDS.returns or text(value[-1]).endswith((";", "}")):
        return []
    is_predicate = text(function.child_by_field_name("name")).endswith("?")
    return value if language in _BY_TYPE or is_predicate or _PLAIN_VALUE.fullmatch(value[0].type) else []


def _last_expression(function: Node, language: str) -> list[Node]:
    if function.type in ("function_body", "arrow_expression_clause"):
        return parts(function) if text(function.child(0)) in ("=", "=>") else []
    body = function.child_by_field_name("body")
    if body is None or (function.type == "function_definition" and language != "scala"):
        return []
    return parts(body)[-1:] if body.type in ("block", "body_statement", "indented_block") else [body]


def declared_result(value: Node, language: str) -> str:
    """The type that the enclosing function returns; in Go, the last."""
    function = value.parent if language in _BY_TYPE else None
    while function and not _FUNCTION.fullmatch(function.type):
        function = function.parent
    if function is None:
        return ""
    if function.type == "function_body":  # Kotlin and Swift end the signature with the type; Dart starts with it.
        before = function.prev_named_sibling
        return text(before).removeprefix("static ").split(" ")[0] if language == "dart" else text(before)
    return _type_field(function)


def _type_field(function: Node) -> str:
    declared = next(filter(None, map(function.child_by_field_name, ("return_type", "result", "type"))), None)
    if declared and declared.type == "parameter_list" and parts(declared):
        declared = parts(declared)[-1].child_by_field_name("type")
    return text(declared)


def other_value(code: str, language: str, declared_type: str) -> str | None:
    """Something else that a function could return in place of `code`, and still build."""
    if (literal := _look_up(_LITERALS, code)) is not None:
        return literal
    if language in _BY_TYPE and declared_type in ("bool", "boolean", "Bool", "Boolean"):
        return f"!({code})"
    return _NOTHING.get(language) or _look_up(_BY_TYPE.get(language, {}), declared_type)


def _look_up(table: Mapping[str, str], code: str) -> str | None:
    return next((value for pattern, value in table.items() if re.fullmatch(pattern, code)), None)

"""Which nodes are mutated, and into what. The grammars' names do not clash, so one table serves them all."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorecard.languages import EXTENSIONS

LANGUAGES = tuple(EXTENSIONS)


class Kinds(NamedTuple):
    operations: frozenset[str]
    negations: frozenset[str]
    branches: frozenset[str]
    returns: frozenset[str]
    functions: frozenset[str]
    """In the languages of `_BY_TYPE`."""

    @property
    def wanted(self) -> frozenset[str]:
        return self.operations | self.negations | self.branches | self.returns | {"assert_statement"}


# fmt: off
KINDS = Kinds(
    operations=frozenset({
        "binary_expression", "binary_operator", "boolean_operator", "comparison_operator", "binary", "list",
        "infix_expression", "additive_expression", "multiplicative_expression", "comparison_expression",
        "relational_expression", "equality_expression", "conjunction_expression", "disjunction_expression",
        "logical_and_expression", "logical_or_expression", "augmented_assignment", "augmented_assignment_expression",
        "assignment", "assignment_expression", "assignment_statement", "compound_assignment_expr",
        "operator_assignment", "update_expression", "postfix_expression", "postfix_unary_expression",
        "inc_statement", "dec_statement",
    }),
    negations=frozenset({
        "not_operator", "unary", "unary_expression", "unary_op_expression", "prefix_expression",
        "prefix_unary_expression", "negated_command",
    }),
    branches=frozenset({
        "if_statement", "if_expression", "elif_clause", "else_if_clause", "if_clause", "guard_statement",
        "while_statement", "while_expression", "do_statement", "conditional_expression", "ternary_expression",
        "if", "elsif", "unless", "while", "until", "if_modifier", "unless_modifier", "conditional",
    }),
    returns=frozenset({
        "return_statement", "return_expression", "return", "jump_expression", "control_transfer_statement",
        "command", "function_item",
    }),
    functions=frozenset({
        "function_declaration", "method_declaration", "func_literal", "function_item", "closure_expression",
        "lambda_expression",
    }),
)
# fmt: on


def _both_ways(*pairs: tuple[str, str]) -> dict[str, Sequence[str]]:
    return {one: (other,) for pair in pairs for one, other in (pair, pair[::-1])}


def _orderings(less: str, at_most: str, more: str, at_least: str) -> dict[str, Sequence[str]]:
    """Each has its boundary moved, and is negated."""
    return {less: (at_most, at_least), at_most: (less, more), more: (at_least, at_most), at_least: (more, less)}


_EVERYWHERE = _both_ways(("==", "!="), ("&&", "||"), ("+", "-"), ("+=", "-="))
SWAPS: Mapping[str, Sequence[str]] = {
    **_EVERYWHERE,
    **_orderings("<", "<=", ">", ">="),
    **_both_ways(("===", "!=="), ("is", "is not"), ("in", "not in"), ("and", "or")),
    **_both_ways(("*", "/"), ("*=", "/="), ("++", "--")),
    "//": ("*",),
    "%": ("*",),
}
SHELL_SWAPS: Mapping[str, Sequence[str]] = {
    **_EVERYWHERE,
    **_orderings("-lt", "-le", "-gt", "-ge"),
    **_both_ways(("-eq", "-ne")),
    "=": ("!=",),
}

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
}


def other_value(code: str, language: str, declared_type: str) -> str | None:
    """Something else that a function could return in place of `code`, and still build."""
    if (literal := _look_up(_LITERALS, code)) is not None:
        return literal
    if language in _BY_TYPE and declared_type in ("bool", "boolean"):
        return f"!({code})"
    return _NOTHING.get(language) or _look_up(_BY_TYPE.get(language, {}), declared_type)


def _look_up(table: Mapping[str, str], code: str) -> str | None:
    return next((value for pattern, value in table.items() if re.fullmatch(pattern, code)), None)

"""Which nodes are mutated, and into what. The grammars' names do not clash, so one table serves them all."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorecard.languages import EXTENSIONS

LANGUAGES = tuple(EXTENSIONS)


class Kinds(NamedTuple):
    operations: frozenset[str]
    negations: frozenset[str]
    branches: frozenset[str]
    returns: frozenset[str]
    tails: frozenset[str]
    """Functions, or their bodies, that return their last expression."""

    @property
    def wanted(self) -> frozenset[str]:
        return self.operations | self.negations | self.branches | self.returns | self.tails | {"assert_statement"}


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
        "command",
    }),
    tails=frozenset({
        "function_item", "function_definition", "function_body", "arrow_function", "arrow_expression_clause",
        "method", "singleton_method",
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

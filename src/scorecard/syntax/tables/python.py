"""Python."""

from tree_sitter import Node

from scorecard.syntax.nodes import child
from scorecard.syntax.table import (
    Table,
    anonymous,
    case_unless,
    children_except,
    field,
    is_underscored,
    itself,
    lists_wildcard,
    named,
    operators,
    tokens,
)

_NOT_RUN = ("string", "concatenated_string", "ellipsis", "global_statement", "nonlocal_statement")
_DEFINITIONS = ("function_definition", "decorated_definition")


def _is_catch_all(case: Node) -> bool:
    """`case _` and `case 1 | _`, but not `case 1, _`, which is a sequence."""
    patterns = [part for part in case.children if part.type in ("case_pattern", ",")]
    if len(patterns) != 1:
        return False
    union = child(patterns[0], "union_pattern")
    return lists_wildcard(union.children if union else patterns)


PYTHON = Table(
    grammar="python",
    indented_blocks=True,
    functions={"function_definition": named, "lambda": anonymous},
    scopes={"class_definition": field("name")},
    decisions={
        "if_statement": "if",
        "elif_clause": "elif",
        "conditional_expression": tokens({"if": "conditional"}),
        "if_clause": "if",
        "for_statement": "for",
        "for_in_clause": "for",
        "while_statement": "while",
        "except_clause": "except",
        "case_clause": case_unless(_is_catch_all),
        "boolean_operator": operators("and", "or"),
    },
    statements={"block": children_except(*_NOT_RUN, *_DEFINITIONS), "elif_clause": itself, "except_clause": itself},
    blocks=frozenset({"block"}),
    bindings={"assignment": field("left"), "named_expression": field("name"), "pair": field("key")},
    is_private=is_underscored,
    decorators=frozenset({"decorator"}),
)

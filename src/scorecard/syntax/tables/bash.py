"""Bash."""

import re

from scorecard.syntax.table import (
    Shape,
    Table,
    case_unless,
    children_except,
    is_underscored,
    lists_wildcard,
    named,
    operators,
    tokens,
)

_STATEMENTS = children_except("function_definition")
_BATS_TEST = re.compile(rb"(?m)^([ \t]*)@test[ \t].*(?=[ \t]\{(?:\s|$))")


def _bats_tests_as_functions(source: bytes) -> bytes:
    return _BATS_TEST.sub(lambda test: (test[1] + b"test()").ljust(len(test[0])), source)


BASH = Table(
    grammar="bash",
    functions={
        "program": lambda program: Shape(program, spelling="<top-level>", whole_file=True),
        "function_definition": named,
    },
    scopes={},
    decisions={
        "if_statement": "if",
        "elif_clause": "elif",
        "ternary_expression": tokens({"?": "conditional"}),
        "for_statement": "for",
        "c_style_for_statement": "for",
        "while_statement": "while",
        "case_item": case_unless(lambda item: lists_wildcard(item.children_by_field_name("value"), "*")),
        "list": tokens({"&&": "&&", "||": "||"}),
        "heredoc_redirect": operators("&&", "||"),
        "binary_expression": operators("&&", "||"),
    },
    statements=dict.fromkeys(("program", "compound_statement", "subshell", "do_group", "else_clause"), _STATEMENTS),
    blocks=frozenset({"program", "compound_statement", "subshell"}),
    bindings={},
    is_private=is_underscored,
    prepare=_bats_tests_as_functions,
)

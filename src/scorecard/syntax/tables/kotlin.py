"""Kotlin."""

import re
from collections.abc import Iterator
from itertools import chain

from tree_sitter import Node

from scorecard.syntax.nodes import child, parts, preceding, text
from scorecard.syntax.preprocessor import blank
from scorecard.syntax.table import (
    Shape,
    Table,
    children_except,
    first_child,
    has_modifier,
    tokens,
)

# The grammar predates guards. `is A if b ->` becomes a list of two conditions, marked by a form feed.
_GUARD = re.compile(rb"(?m)^([ \t]*)(else|[-!\w\"'][^\n=>{}]*?) if (?=[^\n{}]*->)")
_GUARD_MARK = b",\f  "
_GUARDED_ELSE = b"____"
# Nor does it expect a primary constructor on a line of its own, so the parenthesis moves up to the class's name.
_CONSTRUCTOR_BELOW = re.compile(
    rb"(\bclass \w+(?:<[^\n{]*>)?)"
    rb"( *\n(?:\s|//.*|@[\w.]+(?:\(.*?\))?|private|internal|protected|public)*+constructor)\("
)


def _rewrite(source: bytes) -> bytes:
    source = _CONSTRUCTOR_BELOW.sub(lambda m: m[1] + b"(" + blank(m[2]), source)
    return _GUARD.sub(lambda m: m[1] + (_GUARDED_ELSE if m[2] == b"else" else m[2]) + _GUARD_MARK, source)


def _entry(entry: Node) -> Iterator[tuple[Node, str]]:
    if text(entry.child(0)) not in ("else", _GUARDED_ELSE.decode()):
        yield entry, "case"
    if child(entry, ",") and _GUARD_MARK in (entry.text or b"").partition(b"->")[0]:
        yield entry, "guard"


def _body(node: Node) -> Node | None:
    """The opening brace, or the expression after `=`."""
    holder = child(node, "function_body")
    if holder is None:
        return child(node, "{")
    return child(holder, "{") or next(iter(parts(holder)), holder)


def _function(node: Node) -> Shape | None:
    body, name = _body(node), child(node, "simple_identifier", "constructor", "init")
    return Shape(body, name, text(name).strip("`")) if body else None


def _lambda(node: Node) -> Shape | None:
    body = _body(node)
    return Shape(body, anonymous=True) if body else None


def _variable(declaration: Node | None) -> Node | None:
    variable = child(declaration, "variable_declaration") if declaration else None
    return child(variable, "simple_identifier") if variable else None


def _accessor(node: Node) -> Shape | None:
    """On a line of its own, an accessor is its property's sibling."""
    body, keyword = _body(node), child(node, "get", "set")
    if body is None:
        return None
    owners = chain([node.parent], preceding(node, ("getter", "setter", "property_declaration")))
    owner = next(filter(None, map(_variable, owners)), None)
    return Shape(body, keyword, f"{text(owner)}.{text(keyword)}" if owner else None)


KOTLIN = Table(
    grammar="kotlin",
    functions={
        "function_declaration": _function,
        "secondary_constructor": _function,
        "anonymous_initializer": _function,
        "getter": _accessor,
        "setter": _accessor,
        "lambda_literal": _lambda,
        "anonymous_function": _lambda,
    },
    scopes={
        **dict.fromkeys(
            ("class_declaration", "object_declaration", "companion_object"), first_child("type_identifier")
        ),
        "enum_entry": first_child("simple_identifier"),
    },
    decisions={
        "if_expression": "if",
        "for_statement": "for",
        "while_statement": "while",
        "do_while_statement": "do",
        "catch_block": "catch",
        "when_entry": _entry,
        "conjunction_expression": tokens({"&&": "&&"}),
        "disjunction_expression": tokens({"||": "||"}),
        "elvis_expression": tokens({"?:": "?:"}),
    },
    statements={"statements": children_except("function_declaration", "class_declaration")},
    blocks=frozenset({"{"}),
    bindings={"property_declaration": _variable},
    is_private=has_modifier("private", "protected", "internal"),
    prepare=_rewrite,
)

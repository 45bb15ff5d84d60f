"""Reads a loop's heading: what it walks, and what it calls each item."""

import re
from typing import NamedTuple

from tree_sitter import Node

from scorecard.syntax.extractors import hints_idioms as idioms
from scorecard.syntax.nodes import child, parts, text

_NOT_NAMES = frozenset({"_", "const", "mut", "int", "string"})
_KEYWORD = re.compile(r"\b(?:let|var|val|auto|final|ref|case)\b(?=[\s&*]*[\w\[({])")
"""Where nothing follows, these are the item's own name."""
_SELF = re.compile(r"\b(?:self|this)(?:\.|->)(?=\w)")
_NAME = re.compile(r"(?<![\w.])(?<!->)(?:\$\d|[^\W\d]\w*)")
_STRING = re.compile(r"\"(?:[^\"\\$]|\\.)*\"|'[^'\n]*'")
_LOOK_BACK = 200


class Loop(NamedTuple):
    node: Node
    row: int | None
    body: Node
    """What runs for each item."""
    items: frozenset[str] = frozenset()
    collection: str = ""
    """Empty unless it walks all of something that has a name."""
    counts: bool = False
    """Its item is an index, from one end to the other."""


def names(code: str) -> list[str]:
    """The variables in some code, without their members. `self.x` is one variable."""
    return _NAME.findall(_SELF.sub("self_", _STRING.sub("", code)))


def _body_and_heading(node: Node, source: bytes) -> tuple[Node, str]:
    if node.type in idioms.CLAUSES:
        whole = node.parent.parent if node.parent and node.type == "enumerator" else node.parent
        return whole or node, text(node)
    body = node.child_by_field_name("body") or child(node, "statements") or parts(node)[-1]
    heading = source[node.start_byte : body.start_byte].decode().strip().removesuffix("{").strip()
    return node if child(node, "where_clause") else body, heading


def read_loop(node: Node, row: int | None, source: bytes) -> Loop:
    body, heading = _body_and_heading(node, source)
    if counting := idioms.COUNTING.match(heading):
        return Loop(node, row, body, frozenset({counting["item"] or counting["scala"]}), counts=True)
    if cursor := idioms.CURSOR.match(heading):
        return Loop(node, row, body, frozenset({cursor["item"]}), cursor["path"])
    walking = next(filter(None, (pattern.match(heading) for pattern in idioms.WALKING)), None)
    if walking is None:
        return Loop(node, row, body)
    collection = idioms.COLLECTION.fullmatch(walking["source"].strip())
    return Loop(node, row, body, _items(walking["items"]), collection["path"] if collection else "")


def read_callback(node: Node, row: int | None, source: bytes, stream: str) -> Loop | None:
    """None unless it is passed to a function that calls it for each item."""
    body = _around_placeholder(node) if node.type == "wildcard" else node
    before = source[max(0, body.start_byte - _LOOK_BACK) : body.start_byte].decode(errors="ignore")
    if method := idioms.TAKES_CALLBACK.search(before):
        if not re.search(stream, re.split(r"[;{]|= ", before)[-1]):
            return None
        collection = idioms.RECEIVER.search(before, 0, method.start())
    elif not (collection := idioms.FUNCTION_TAKES_CALLBACK.search(before)):
        return None
    fields = map(node.child_by_field_name, ("parameters", "parameter", "declarator", "type"))
    parameters = next(filter(None, fields), None) or child(node, "lambda_parameters")
    items = _items(text(parameters)) if parameters else frozenset({"it", "$0", "_1", "_"})
    return Loop(body, row, body, items, collection["path"] if collection else "")


def _around_placeholder(node: Node) -> Node:
    """The function that Scala's `_` makes."""
    while node.parent and node.parent.type.endswith(("field_expression", "infix_expression", "call_expression")):
        node = node.parent
    return node


def _items(declaration: str) -> frozenset[str]:
    declared = names(_KEYWORD.sub("", declaration))
    return frozenset(name for name in declared if name not in _NOT_NAMES and not name[0].isupper())

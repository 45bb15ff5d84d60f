"""What a stretch of code assigns and compares. Operators are found as text, then confirmed in the tree."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from tree_sitter import Node

from scorecard.syntax.extractors import hints_idioms as idioms
from scorecard.syntax.extractors.hints_loops import names
from scorecard.syntax.nodes import parts, text

_MEMBER_ACCESS = ("field_expression", "member_access_expression", "member_call_expression", "binary_expression")
_THEN_CONTINUE = re.compile(r"[\s):{]*(?:continue|next)\b")


class Sides(NamedTuple):
    left: str
    right: str


def tokens(node: Node, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Node]]:
    """Each match in the node's code, with the token at its start. Strings and comments hold none."""
    for match in pattern.finditer((node.text or b"").decode("latin-1")):
        at = node.start_byte + match.start()
        token = node.descendant_for_byte_range(at, at + 1)
        if token and token.start_byte == at and not re.search("comment|string|text|regex|heredoc", token.type):
            yield match, token


def assignments(node: Node, source: bytes) -> Iterator[Sides]:
    """Also the patterns and parameters that bind a name, with nothing on their right."""
    for match, token in tokens(node, idioms.BINDING):
        if text(token) == match[0] and token.parent and token.parent.type not in _MEMBER_ACCESS:
            left, right = _sides(token, source)
            if match[0] == "as":
                yield Sides(text(token.next_named_sibling), "")
            elif match[0] in ("instanceof", "++", "--"):
                yield Sides(right or left, "")
            else:
                yield Sides(left, right if match[0].endswith("=") else "")


def comparisons(node: Node, source: bytes, language: str) -> Iterator[Sides]:
    """Tests for equality. Where the loop then moves on, `!=` is one and `==` is not."""
    for match, token in tokens(node, idioms.EQUALITY):
        if text(token) == match[0] and _tests_equality(token, source, language):
            yield _sides(token, source)
    for _, token in tokens(node, idioms.EQUALS_CALL):
        call = token
        while call.parent and call.end_byte <= token.end_byte:
            call = call.parent
        arguments = list(map(text, parts(parts(call)[-1]))) or [""]
        receiver = source[call.start_byte : token.start_byte].decode()
        yield Sides(*arguments[:2]) if len(arguments) > 1 else Sides(receiver, arguments[0])


def derived(items: Set[str], assigned: Sequence[Sides]) -> set[str]:
    """These names, and the variables that are given something made of them."""
    found = set(items)
    for left, right in assigned:
        if not found.isdisjoint(names(right)) and not re.search(r"\w(?:\[|\.|->)", left):
            found.update(names(left))
    return found


def _tests_equality(token: Node, source: bytes, language: str) -> bool:
    whole, operator = token.parent or token, text(token)
    if operator == "=":
        return language == "bash" and whole.type == "binary_expression"
    after = source[whole.end_byte : whole.end_byte + 80].decode(errors="ignore")
    return operator.startswith("!") == bool(_THEN_CONTINUE.match(after))


def _sides(token: Node, source: bytes) -> Sides:
    whole = token
    while whole.parent and whole.byte_range == token.byte_range:
        whole = whole.parent
    left, right = source[whole.start_byte : token.start_byte], source[token.end_byte : whole.end_byte]
    return Sides(left.decode().strip(), right.decode().strip())

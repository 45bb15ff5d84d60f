"""The small changes that the built-in mutator can make inside functions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from scorecard.facts import Edit
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.extractors.mutations_results import declared_result, other_value, returned
from scorecard.syntax.extractors.mutations_table import KINDS, LANGUAGES, SHELL_SWAPS, SWAPS
from scorecard.syntax.nodes import line, parts, text

_WAIVER = b"sc:no-mutate"
_LONGEST_OPERATOR = 8
_WRAPPERS = ("parenthesized_expression", "condition_clause", "test_command")
_NOT_A_TEST = re.compile(r"(let|var|case)\b|(true|false|\d+)$", re.IGNORECASE)
_ONE_TERM = re.compile(r"[\w.$]+(\([^()]*\))?")


class _Change(NamedTuple):
    node: Node
    replacement: str
    description: str
    end: int | None = None
    """Where the replaced bytes end, if not with the node."""


def _edits(matches: Sequence[Match], file: Parsed) -> tuple[Edit, ...]:
    edits: dict[tuple[int, str], Edit] = {}
    asserted_until = 0
    for node, row in matches:
        if node.type == "assert_statement":  # It holds whatever the tests do, so no test could miss it.
            asserted_until = node.end_byte
        if row is None or node.has_error or node.start_byte < asserted_until:
            continue
        for change in _changes(node, file.language):
            if file.start_of(change.node) >= file.functions[row].body_start and (edit := _edit(change, row, file)):
                edits.setdefault((edit.line, edit.after), edit)
    return tuple(sorted(edits.values(), key=lambda edit: (edit.line, edit.column)))


def _edit(change: _Change, row: int, file: Parsed) -> Edit | None:
    """Every other line keeps its number."""
    source, start, end = file.source, change.node.start_byte, change.end or change.node.end_byte
    head, tail = source[source.rfind(b"\n", 0, start) + 1 : start], source[end:].partition(b"\n")[0]
    before = head + source[start:end] + tail
    if _WAIVER in before:
        return None
    padding = "\n" * (before.count(b"\n") - change.replacement.count("\n"))
    after = head.decode() + change.replacement + padding + tail.decode()
    return Edit(row, line(change.node), file.start_of(change.node)[1], before.decode(), after, change.description)


def _changes(node: Node, language: str) -> Iterator[_Change]:
    if node.type in KINDS.operations:
        yield from _swaps(node, language)
    if node.type in KINDS.negations and _is_negation(node):
        yield _Change(node, "", f"`{text(node.children[0])}` removed", node.children[1].start_byte)
    if node.type in KINDS.branches:
        yield from _negated_condition(node, language)
    if value := returned(node, language):
        yield from _other_return(value[0], value[-1].end_byte, language)


def _swaps(node: Node, language: str) -> Iterator[_Change]:
    joins_text = any("string" in operand.type for operand in node.named_children)
    for part in node.children:
        spelling = _operator(part)
        if joins_text and spelling.startswith(("+", "*", "%")):
            continue
        for other in (SHELL_SWAPS if language == "bash" and not _is_arithmetic(node) else SWAPS).get(spelling, ()):
            if other not in ("in", "not in", "is", "is not") or language == "python":
                yield _Change(part, other, f"`{spelling}` to `{other}`")


def _is_arithmetic(node: Node) -> bool:
    """In the shell, `>` compares numbers only between double parentheses."""
    while node.type.endswith("_expression") and node.parent:
        node = node.parent
    return text(node.children[0]) in ("((", "$((", "for")


def _operator(node: Node) -> str:
    is_token = not node.is_named or node.type.endswith(("_operator", "operator_identifier"))
    return text(node) if is_token and node.end_byte - node.start_byte <= _LONGEST_OPERATOR else ""


def _is_negation(node: Node) -> bool:
    return node.child_count > 1 and text(node.children[0]) in ("!", "not")


def _unwrapped(node: Node) -> Node:
    while (node.type in _WRAPPERS or node.type == "compound_statement") and len(inner := parts(node)) == 1:
        node = inner[0]
    return node


def _is_inverted_already(node: Node, language: str) -> bool:
    """Whether a change to its own operator turns its result round."""
    node = _unwrapped(node)
    if node.type in KINDS.negations:
        return _is_negation(node)
    return node.type in KINDS.operations and any(_swaps(node, language))


def _negated_condition(branch: Node, language: str) -> Iterator[_Change]:
    condition = branch.child_by_field_name("condition") or _unnamed_condition(branch, language)
    if condition is None or _is_inverted_already(condition, language):
        return
    if language != "bash":
        condition = _unwrapped(condition)
    code = text(condition)
    if not (_NOT_A_TEST.match(code) or condition.type in (*_WRAPPERS[:2], "declaration")):
        operand = code if language == "bash" or _ONE_TERM.fullmatch(code) else f"({code})"
        yield _Change(condition, {"python": "not ", "bash": "! "}.get(language, "!") + operand, "the condition negated")


def _unnamed_condition(branch: Node, language: str) -> Node | None:
    if language == "python":
        return parts(branch)[branch.type == "conditional_expression"]
    if branch.type == "elif_clause":
        return parts(branch)[0]
    tokens = [part.type for part in branch.children[:4]]
    return branch.children[2] if tokens[1::2] == ["(", ")"] else None


def _other_return(value: Node, end: int, language: str) -> Iterator[_Change]:
    whole = value.parent or value
    code = (whole.text or b"")[value.start_byte - whole.start_byte : end - whole.start_byte].decode()
    if _is_inverted_already(value, language) or re.search(r"\byield\b", code):
        return
    other = other_value(code, language, declared_result(value, language))
    if other and other != code:
        shown = "the opposite" if other.startswith("!") else f"`{other}`"
        yield _Change(value, other, f"{shown} returned instead", end)


EXTRACTOR = Extractor(dict.fromkeys(LANGUAGES, KINDS.wanted), _edits)

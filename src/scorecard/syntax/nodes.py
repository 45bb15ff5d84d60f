"""Small questions about syntax nodes."""

from collections.abc import Container, Iterator
from functools import lru_cache

from tree_sitter import Node


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line(node: Node) -> int:
    return node.start_point[0] + 1


def child(node: Node, *kinds: str) -> Node | None:
    """The first child of one of these kinds."""
    for candidate in node.children:
        if candidate.type in kinds:
            return candidate
    return None


def parts(node: Node) -> list[Node]:
    """The named children, without comments."""
    return [part for part in node.named_children if not part.is_extra]


def preceding(node: Node, kinds: Container[str]) -> Iterator[Node]:
    """The run of such siblings just before a node, nearest first. Comments do not break the run."""
    sibling = node.prev_named_sibling
    while sibling and (sibling.is_extra or sibling.type in kinds):
        if not sibling.is_extra:
            yield sibling
        sibling = sibling.prev_named_sibling


def section_label(member: Node, kind: str, labels: tuple[str, ...]) -> str | None:
    """The nearest of these labels above a class member, such as `private`."""
    if member.parent is None:
        return None
    above = [label for start, label in _labels(member.parent, kind, labels) if start < member.start_byte]
    return above[-1] if above else None


@lru_cache(maxsize=4)
def _labels(body: Node, kind: str, labels: tuple[str, ...]) -> list[tuple[int, str]]:
    return [(part.start_byte, text(part)) for part in body.named_children if part.type == kind and text(part) in labels]


def last_token(node: Node) -> Node:
    """Where the code ends: a grammar without closing braces takes trailing comments and blank lines into the block."""
    while _overruns(node) and (code := [part for part in node.children if not part.is_extra]):
        node = code[-1]
    return node


def _overruns(node: Node) -> bool:
    last = node.descendant_for_byte_range(node.end_byte - 1, node.end_byte)
    return not last or last.is_extra or (last.child_count > 0 and text(last)[-1:].isspace())

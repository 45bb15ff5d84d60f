"""The one walk over a syntax tree."""

from collections.abc import Iterable

from tree_sitter import Node


def walk(roots: Iterable[Node], wanted: frozenset[int]) -> list[Node]:
    """The nodes with these kind ids, in source order. It does not recurse, so depth is no limit."""
    return [node for root in roots for node in _walk(root, wanted)]


def _walk(root: Node, wanted: frozenset[int]) -> list[Node]:
    found = []
    cursor = root.walk()
    down, right, up = cursor.goto_first_child, cursor.goto_next_sibling, cursor.goto_parent
    while True:
        node = cursor.node
        if node is not None and node.kind_id in wanted:
            found.append(node)
        if not down():
            while not right():
                if not up():
                    return found

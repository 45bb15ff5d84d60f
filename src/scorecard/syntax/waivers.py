"""Finds `sc:ignore` comments."""

import re

from tree_sitter import Node

_MARK = re.compile(rb"sc:ignore(?![\w-])")


def waived_lines(root: Node, source: bytes) -> set[int]:
    """The line of each such comment, and the line below a comment that stands alone."""
    lines = set()
    for mark in _MARK.finditer(source, root.start_byte, root.end_byte):
        comment = root.descendant_for_byte_range(*mark.span())
        if comment is None or "comment" not in comment.type or source[mark.start() - 1 : mark.start()].isalnum():
            continue
        while (parent := comment.parent) and "comment" in parent.type:
            comment = parent
        first_row, column = comment.start_point
        last_line = first_row + 1 + source[comment.start_byte : comment.end_byte].rstrip().count(b"\n")
        lines.add(last_line)
        if not source[comment.start_byte - column : comment.start_byte].strip():
            lines.add(last_line + 1)
    return lines

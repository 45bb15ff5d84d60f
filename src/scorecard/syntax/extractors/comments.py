"""The line and text of each comment."""

from collections.abc import Sequence

from scorecard.facts import Comment
from scorecard.languages import EXTENSIONS
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.nodes import line, text

COMMENT_KINDS = ("comment", "line_comment", "block_comment", "multiline_comment", "documentation_comment")


def _comments(matches: Sequence[Match], file: Parsed) -> tuple[Comment, ...]:
    comments, end = [], 0
    for node, _ in matches:
        if node.start_byte >= end:  # Some grammars nest comments.
            comments.append(Comment(line(node), text(node).rstrip()))
            end = node.end_byte
    return tuple(comments)


EXTRACTOR = Extractor(dict.fromkeys(EXTENSIONS, COMMENT_KINDS), _comments)

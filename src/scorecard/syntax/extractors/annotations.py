"""The line and text of each annotation, attribute and `#pragma`."""

from collections.abc import Sequence

from scorecard.facts import Comment
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.nodes import line, text

_KINDS = {
    "rust": ("attribute_item", "inner_attribute_item"),
    "java": ("annotation", "marker_annotation"),
    "kotlin": ("annotation", "file_annotation"),
    "scala": ("annotation",),
    "csharp": ("attribute", "preproc_pragma"),
    "php": ("attribute",),
    "c": ("preproc_call",),
    "cpp": ("preproc_call",),
}


def _annotations(matches: Sequence[Match], file: Parsed) -> tuple[Comment, ...]:
    return tuple(Comment(line(node), text(node).strip()) for node, _ in matches)


EXTRACTOR = Extractor(_KINDS, _annotations)

"""The line and text of each annotation, attribute and `#pragma`."""

import re
from collections.abc import Sequence

from scorecard.facts import Comment
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.nodes import line, text

_KINDS = {
    "rust": ("attribute_item", "inner_attribute_item"),
    "java": ("annotation", "marker_annotation"),
    "kotlin": ("annotation", "file_annotation"),
    "scala": ("annotation",),
    "csharp": ("attribute",),
    "php": ("attribute",),
    "c": (),
    "cpp": (),
}
_PRAGMA = re.compile(rb"[ \t]*#[ \t]*pragma\b")  # The grammars are not shown these lines.


def _annotations(matches: Sequence[Match], file: Parsed) -> tuple[Comment, ...]:
    lines = enumerate(file.source.split(b"\n"), 1)
    pragmas = (Comment(number, code.decode().strip()) for number, code in lines if _PRAGMA.match(code))
    return (*(Comment(line(node), text(node).strip()) for node, _ in matches), *pragmas)


EXTRACTOR = Extractor(_KINDS, _annotations)

"""The elements of a page, a Vue template or a file's JSX."""

from collections.abc import Sequence

from scorecard.languages import language_of
from scorecard.markup import Markup
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.extractors.markup_jsx import ELEMENTS, read_jsx


def _markup(matches: Sequence[Match], file: Parsed) -> Markup | None:
    language = language_of(file.path)
    if language not in ("html", "vue"):
        return read_jsx([node for node, _ in matches]) if matches else None
    from scorecard.syntax.extractors.markup_html import read_page, read_vue

    source = file.source.decode()
    return read_vue(source) if language == "vue" else read_page(file.path, source)


EXTRACTOR = Extractor({"javascript": ELEMENTS, "tsx": ELEMENTS, "typescript": ()}, _markup)

"""The accessibility rules about a document's structure, and the table of all of them."""

import re
from collections.abc import Callable, Iterable, Iterator

from scorecard.engines.web import contrast, names
from scorecard.engines.web.document import Document, Problems, may_have, word
from scorecard.markup import OPAQUE, Element
from scorecard.model import Finding
from scorecard.rules import A11Y_CRITERIA, finding

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_POSITIVE = re.compile(r"\+?0*[1-9]\d*")


def _heading_order(document: Document) -> Problems:
    previous: Element | None = None
    for element in document.elements:
        if element.tag == OPAQUE and not document.is_within(element, *_LEVELS):
            previous = None  # It may hold the level in between.
        elif (level := _level(element)) and document.is_judged(element):
            if previous and previous.branch == element.branch and level > _level(previous) + 1:
                yield element, f"A level {level} heading follows one of level {_level(previous)}"
            previous = element


def _level(element: Element) -> int:
    if "role" in element.attributes and word(element, "role") != "heading":
        return 0
    stated = word(element, "aria-level") if element.tag in _LEVELS or "role" in element.attributes else ""
    return int(stated) if stated in tuple("123456789") else _LEVELS.get(element.tag, 0)


def _html_lang(document: Document) -> Problems:
    for root in document.tagged("html"):
        if (root.line or document.is_complete) and not (root.spread or may_have(root, "lang") or document.redirects):
            yield root, "<html> has no lang"


def _document_title(document: Document) -> Problems:
    titles = [t for t in document.tagged("title") if not document.is_within(t, "svg")]
    if titles and not any(names.has_name(document, title) for title in titles):
        yield titles[0], "The page's <title> is empty"
    elif not titles and document.is_page and not (document.has_computed_head or document.redirects):
        yield document.tagged("head")[0], "The page has no <title>"


def _duplicate_id(document: Document) -> Problems:
    first: dict[tuple[int, str], Element] = {}
    for element in document.having("id"):
        name = element.attributes["id"]
        if name and element.tag != OPAQUE and element.line:
            earlier = first.setdefault((element.branch, name), element)
            # Drawing tools repeat ids inside each icon that they export, to no one's harm.
            if earlier is not element and not document.is_within(element, "svg"):
                yield element, f'The id "{name}" is already used on line {earlier.line}'


def _landmark(document: Document) -> Problems:
    mains = [*document.tagged("main"), *(e for e in document.with_role("main") if e.tag != "main")]
    if not mains and document.is_complete and document.has_text and not document.redirects:
        yield from ((body, "The page has no <main> landmark") for body in document.tagged("body"))
    first: dict[int, Element] = {}
    for main in filter(document.is_judged, mains):
        if first.setdefault(main.branch, main) is not main:
            yield main, "The page has more than one <main> landmark"


def _tabindex(document: Document) -> Problems:
    for element in document.having("tabindex"):
        if element.tag != OPAQUE and _POSITIVE.fullmatch(value := word(element, "tabindex")):
            yield element, f"tabindex {value} takes <{element.tag}> out of the natural focus order"


def _autoplay(document: Document) -> Problems:
    for media in document.tagged("audio", "video"):
        given = media.attributes
        if given.get("autoplay") is None or media.spread or "muted" in given or "controls" in given:
            continue
        if not _awaits_a_stream(document, media):
            yield media, f"<{media.tag}> plays by itself, and is neither muted nor has controls"


def _awaits_a_stream(document: Document, media: Element) -> bool:
    has_source = "src" in media.attributes or any(inner.tag == "source" for inner in document.descendants(media))
    return not has_source and (may_have(media, "id", "ref") or bool(document.tagged("script")))


_RULES: dict[str, Callable[[Document], Problems]] = {
    "img-alt": names.img_alt,
    "label": names.label,
    "name": names.name,
    "heading-order": _heading_order,
    "html-lang": _html_lang,
    "document-title": _document_title,
    "duplicate-id": _duplicate_id,
    "landmark": _landmark,
    "tabindex": _tabindex,
    "autoplay": _autoplay,
    "contrast": contrast.contrast,
}


def a11y_findings(document: Document, rules: Iterable[str]) -> Iterator[Finding]:
    for rule in rules:
        criterion = A11Y_CRITERIA[rule]
        for line, problem in dict.fromkeys((element.line or 1, text) for element, text in _RULES[rule](document)):
            message = f"{problem} (WCAG {criterion})"
            yield finding(f"a11y.{rule}", message, file=document.path, line=line, evidence={"wcag": criterion})

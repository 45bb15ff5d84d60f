"""One file's elements, and the questions that the rules ask about them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from scorecard.markup import OPAQUE, Element, Markup

Problems = Iterator[tuple[Element, str]]
"""What a rule yields: an element, and what is wrong with it."""

_UNSEEN = ("title", "noscript")
_HIDING_CLASS = re.compile(r"(^|\s)(hidden|d-none|is-hidden)(\s|$)")
_SHOWING_CLASS = re.compile(r"(:|\bd-\w+-)(block|flex|inline|grid)")


class Document:
    def __init__(self, path: str, markup: Markup) -> None:
        self.path, self.markup = path, markup
        self.is_page = markup.kind == "page"
        self.elements = markup.elements()
        self._places = {id(element): place for place, element in enumerate(self.elements)}
        self._by_tag: dict[str, list[Element]] = defaultdict(list)
        for element in self.elements:
            self._by_tag[element.tag].append(element)

    def tagged(self, *tags: str) -> list[Element]:
        return [element for tag in tags for element in self._by_tag.get(tag, ())]

    def having(self, attribute: str) -> list[Element]:
        return [element for element in self.elements if attribute in element.attributes]

    def with_role(self, *roles: str) -> list[Element]:
        return [element for element in self._with_roles if word(element, "role") in roles]

    @cached_property
    def _with_roles(self) -> list[Element]:
        return self.having("role")

    @cached_property
    def label_targets(self) -> set[str | None]:
        return {label.attributes["for"] for label in self.tagged("label") if "for" in label.attributes}

    def ancestors(self, element: Element) -> Iterator[Element]:
        """Nearest first."""
        while element.parent is not None:
            element = self.elements[element.parent]
            yield element

    def descendants(self, element: Element) -> Iterator[Element]:
        start = self._places[id(element)]
        for place in range(start + 1, len(self.elements)):
            inner = self.elements[place]
            if inner.parent is None or inner.parent < start:
                return
            yield inner

    def is_within(self, element: Element, *tags: str) -> bool:
        return any(outer.tag in tags for outer in self.ancestors(element))

    def is_hidden(self, element: Element) -> bool:
        return any(map(hides, (element, *self.ancestors(element))))

    def is_judged(self, element: Element) -> bool:
        """Whether all its attributes are known, and it is there for people to meet."""
        if element.tag == OPAQUE or element.spread or self.is_hidden(element):
            return False
        # A script copies a page's <template> and fills it in.
        return not (self.is_page and self.is_within(element, "template"))

    @cached_property
    def is_complete(self) -> bool:
        """A page that holds all its own content."""
        return self.is_page and not self.tagged(OPAQUE)

    @cached_property
    def has_text(self) -> bool:
        return any(e.has_text and e.tag not in _UNSEEN and not self.is_within(e, *_UNSEEN) for e in self.elements)

    @cached_property
    def has_computed_head(self) -> bool:
        """The parser ends the head at such a value, and implies a body to hold it."""
        bodies = self.tagged("body")
        return any(not body.line and any(e.tag == OPAQUE for e in self.descendants(body)) for body in bodies)

    @cached_property
    def redirects(self) -> bool:
        metas = self.tagged("meta")
        return any(word(m, "http-equiv") == "refresh" and "url" in word(m, "content") for m in metas)


def word(element: Element, attribute: str) -> str:
    """A keyword attribute's value; "" when it is absent or computed."""
    return (element.attributes.get(attribute) or "").strip().lower()


def may_have(element: Element, *attributes: str) -> bool:
    """Whether any of these is computed, or is there and not blank."""
    values = (element.attributes.get(attribute, "") for attribute in attributes)
    return any(value is None or value.strip() for value in values)


def hides(element: Element) -> bool:
    return (
        "hidden" in element.attributes
        or element.attributes.get("aria-hidden", "false") in (None, "true")
        or element.style.get("display") == "none"
        or element.style.get("visibility") == "hidden"
        or bool(_HIDING_CLASS.search(classes := word(element, "class")) and not _SHOWING_CLASS.search(classes))
    )

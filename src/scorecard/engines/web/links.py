"""Finds a page's internal links, and reports those that lead nowhere."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from scorecard.engines.subject import Facts
from scorecard.engines.web.document import Document, word
from scorecard.engines.web.site import Site, is_route, join
from scorecard.languages import language_of
from scorecard.markup import OPAQUE, SCRIPT_WORD, Element
from scorecard.model import Finding
from scorecard.rules import finding
from scorecard.syntax import parse_files

_EXTERNAL = re.compile(r"[a-zA-Z][\w+.-]*:|//")
_CANDIDATE = re.compile(r"[\s,]*(\S*[^\s,])(?:,|\s[^,]*|$)")
_NOT_AN_ANCHOR = re.compile(r"|top|0|[!?].*|.*[/=&].*|:~:.*", re.IGNORECASE)
_SCRIPTED = ("onclick", "role", "data-toggle", "data-bs-toggle")
_ADDRESSES = ("href", "xlink:href", "src", "poster")

Place = tuple[str, int, str]
"""A link's file, its line, and the link as written."""


class _Anchor(NamedTuple):
    page: str
    name: str


class Links:
    """Collects the links of every page, so that each target is looked up once."""

    def __init__(self, site: Site, facts: Facts) -> None:
        self._site, self._facts = site, facts
        self.pages = 0
        """How many had links that could be followed."""
        self._missing: dict[str, list[Place]] = defaultdict(list)
        self._scripts: dict[str, list[str]] = defaultdict(list)
        self._words = cache(self._read_words)
        self._anchors: dict[_Anchor, list[Place]] = defaultdict(list)

    def add(self, page: Document) -> None:
        base = next((e.attributes["href"] for e in page.tagged("base") if "href" in e.attributes), "")
        if base is None or _EXTERNAL.match(base.strip()):
            return
        self.pages += 1
        address = join(page.path, base.strip())
        for element in page.elements:
            for link in _links(element):
                self._follow(address, element, (page.path, element.line or 1, link))

    def _follow(self, address: str, element: Element, place: Place) -> None:
        path, _, fragment = place[2].partition("#")
        wanted = join(address, path)
        target = self._site.find(wanted, place[0])
        if target is None:
            self._missing[wanted.lstrip("/")].append(place)
        elif element.tag == "script" and target:
            self._scripts[place[0]].append(target)
        elif language_of(target) == "html" and _names_an_anchor(element, fragment):
            self._anchors[_Anchor(target, fragment)].append(place)

    def findings(self) -> Iterator[Finding]:
        built = self._site.ignored(list(self._missing))
        for target, places in self._missing.items():
            if target not in built:
                unrouted = [place for place in places if not (is_route(target) and self._has_router(place[0]))]
                yield from _reported(unrouted, f"there is no {target or 'index.html'}")
        yield from self._missing_anchors()

    def _missing_anchors(self) -> Iterator[Finding]:
        unread = sorted({anchor.page for anchor in self._anchors}.difference(self._facts))
        facts = {**self._facts, **dict(zip(unread, parse_files(self._site.root, unread, ("markup",)), strict=True))}
        for (page, name), places in self._anchors.items():
            markup = facts[page].markup
            absent = markup and markup.anchors is not None and markup.anchors.isdisjoint((name, unquote(name)))
            if absent and not any(name in self._words(script) for script in self._scripts[page]):
                yield from _reported(places, f"{page} has no element with that id")

    def _has_router(self, page: str) -> bool:
        return any("pushState" in self._words(file) for file in (page, *self._scripts[page]))

    def _read_words(self, file: str) -> set[str]:
        """Those that a script may use as ids, and its call that changes the address."""
        text = self._site.text(file)
        return {*SCRIPT_WORD.findall(text), *re.findall("pushState", text)}


def _links(element: Element) -> Iterator[str]:
    given = element.attributes
    if not given or element.tag in ("base", OPAQUE):
        return
    for value in (*map(given.get, _ADDRESSES), *_CANDIDATE.findall(given.get("srcset") or "")):
        if (link := (value or "").strip()) and not _EXTERNAL.match(link):
            yield link


def _names_an_anchor(element: Element, fragment: str) -> bool:
    """Scripts use fragments as routes and as buttons, and put icon sprites into the page."""
    scripted = any(word(element, name) for name in _SCRIPTED)
    return element.tag in ("a", "area") and not scripted and not _NOT_AN_ANCHOR.fullmatch(fragment)


def _reported(places: list[Place], reason: str) -> Iterator[Finding]:
    for file, line, link in dict.fromkeys(places):
        yield finding("links.missing", f"{link} leads nowhere: {reason}", file=file, line=line, evidence={"link": link})

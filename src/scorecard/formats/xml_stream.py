"""Streams the elements of an XML report without keeping them. No entity is expanded and no DTD is fetched."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from msgspec import Struct

from scorecard.formats.source import Source, Unreadable

# Test runners copy a program's output, colour codes and all, into their reports, though XML forbids those characters.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|[xX]0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));"
)
_LONGEST_REFERENCE = 12
_PROLOG_AND_TAGS = re.compile(r"<!--.*?-->|<(?:\w+:)?([A-Za-z_][\w.-]*)", re.DOTALL)


class Element(Struct, gc=False):
    tag: str
    """Without any namespace prefix."""
    attributes: dict[str, str]
    parent: "Element | None"
    text: str = ""
    """What follows its last child, so all the text of a leaf."""

    def __getitem__(self, name: str) -> str:
        if name not in self.attributes:
            raise Unreadable(f"a <{self.tag}> has no {name}")
        return self.attributes[name]

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name, default)

    def is_in(self, tag: str) -> bool:
        return self.parent is not None and self.parent.tag == tag

    def inherited(self, tag: str, name: str) -> str:
        """An attribute of the nearest enclosing `tag`, or ""."""
        ancestor = self.parent
        while ancestor is not None and ancestor.tag != tag:
            ancestor = ancestor.parent
        return "" if ancestor is None else ancestor.get(name)


def first_tags(source: Source) -> list[str]:
    """The tags near the start, the root first. Empty if this is not XML."""
    return [tag for tag in _PROLOG_AND_TAGS.findall(source.head) if tag] if source.head.startswith("<") else []


def elements(source: Source) -> Iterator[Element]:
    """Each element as it closes, so children come before their parent."""
    collector = _Collector()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = collector.start
    parser.EndElementHandler = collector.end
    parser.CharacterDataHandler = collector.text.append
    parser.EntityDeclHandler = _refuse_entity
    try:
        for chunk in _well_formed(source.chunks):
            parser.Parse(chunk)
            yield from collector.closed
            collector.closed.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise Unreadable(f"its XML is cut off or damaged ({error})") from error
    yield from collector.closed


def _well_formed(chunks: Iterator[str]) -> Iterator[str]:
    held = ""
    for chunk in chunks:
        text = held + chunk
        # A character reference may straddle two chunks.
        cut = text.rfind("&", -_LONGEST_REFERENCE)
        text, held = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield _FORBIDDEN.sub("", text)
    yield _FORBIDDEN.sub("", held)


def _refuse_entity(*_: object) -> None:
    raise Unreadable("it declares XML entities, which are never expanded")


class _Collector:
    def __init__(self) -> None:
        self.open: Element | None = None
        self.text: list[str] = []
        self.closed: list[Element] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.open = Element(tag.rpartition(":")[2], attributes, self.open)
        self.text.clear()

    def end(self, _: str) -> None:
        element = self.open
        assert element is not None
        element.text = "".join(self.text)
        self.text.clear()
        self.closed.append(element)
        self.open = element.parent

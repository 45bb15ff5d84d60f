"""One element model for pages, server templates, JSX and Vue templates."""

import re
from typing import Literal

from msgspec import Struct, msgpack

OPAQUE = ""
"""The tag of something that may render anything: a component, a custom element, an expression."""

SCRIPT_WORD = re.compile(r"""["'`]([\w-]+)(?=["'`\\])""")
"""A quoted word in a script, which it may give to an element as its id."""

Values = dict[str, str | None]
"""By lower-case name. None is a value that is only known at run time."""

UNKNOWN_STYLE: Values = {"color": None, "background": None}


class Element(Struct, array_like=True, gc=False):
    """Not frozen: a reader fills it in as it meets the element's parts."""

    tag: str
    line: int
    """0 when the parser implied the element."""
    parent: int | None
    """An index into the file's elements."""
    branch: int
    """Elements with the same number are rendered together, or not at all."""
    attributes: Values = {}
    style: Values = {}
    spread: bool = False
    """It may have attributes besides those listed."""
    has_text: bool = False
    """Of its own, not its children's."""


class Fault(Struct, frozen=True):
    """A breach of HTML's syntax."""

    rule: Literal["parse", "doctype", "misnested", "unclosed"]
    line: int
    end_line: int
    message: str


class Markup(Struct, frozen=True, kw_only=True):
    kind: Literal["page", "part", "generated"]
    """A `page` is a whole document that is served as it is written, but for the values put into it."""
    packed: bytes = b"\x90"
    """The elements, encoded: as objects, those of a large site would fill the memory."""
    served: bool = False
    """A page with no sign of a template engine, so that its address is its path."""
    anchors: frozenset[str] | None = None
    """What a `#fragment` may name; None when that cannot be known."""
    faults: tuple[Fault, ...] = ()

    def elements(self) -> list[Element]:
        """In document order, so each is followed by its descendants."""
        return msgpack.decode(self.packed, type=list[Element])

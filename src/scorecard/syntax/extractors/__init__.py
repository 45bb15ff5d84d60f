"""Facts that are collected only on request, from the same parse and walk as the rows.

To add one called NAME, give `FileFacts` a field NAME with an empty default, and put a module NAME here that defines
`EXTRACTOR`. Callers ask for it with `want={"NAME"}`. The value crosses a process boundary, so it holds no nodes.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib import import_module

from msgspec import Struct
from tree_sitter import Node

from scorecard.facts import Function, Position

Match = tuple[Node, int | None]
"""A node, and the index of the innermost row around it. A row's own node belongs to that row."""


class Parsed(Struct, frozen=True, kw_only=True):
    path: str
    language: str
    """That of the nodes: a Vue or HTML file gives the language of its scripts."""
    source: bytes
    """UTF-8 with LF line ends; what the nodes' byte offsets refer to."""
    functions: tuple[Function, ...]
    start_of: Callable[[Node], Position]


class Extractor(Struct, frozen=True):
    kinds: Mapping[str, Collection[str]]
    """The named node kinds wanted, by `Parsed.language`. For a language that is not listed, the field stays empty."""
    extract: Callable[[Sequence[Match], Parsed], object]
    """Gets the matches in source order, outer before inner, and returns the field's value."""


@cache
def extractor(name: str) -> Extractor:
    found: Extractor = import_module(f"{__name__}.{name}").EXTRACTOR
    return found

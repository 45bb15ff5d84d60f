"""The names that a file offers to others, and those that each of its rows uses.

Words are read from the text, once comments, strings and imports are blanked: visiting each identifier's node would
double the time of the walk, and would miss those inside a Rust macro.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from scorecard.facts import Function, Position, References
from scorecard.languages import EXTENSIONS
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.extractors.comments import COMMENT_KINDS
from scorecard.syntax.extractors.references_offers import PROTOTYPE, offers
from scorecard.syntax.grammar import table_for

_STRINGS = (
    "string_content", "string_fragment", "string_literal_content", "multiline_string_fragment", "heredoc_content",
    "interpreted_string_literal_content", "raw_string_literal_content", "raw_string_content", "raw_string",
    "verbatim_string_literal", "line_str_text", "multi_line_str_text", "nowdoc_body", "jsx_text", "regex_pattern",
)  # fmt: skip
_IMPORTS = (
    "import_statement", "import_from_statement", "import_declaration", "import_header", "import_or_export",
    "use_declaration", "using_directive", "namespace_use_declaration", "preproc_include",
    "package_declaration", "package_header",
)  # fmt: skip
_WHOLE_STRINGS = {"scala": ("string",), "dart": ("string_literal",)}
"""These grammars have no node for a string's text alone."""

_SPACES = b" " * 10 + b"\n" + b" " * 245
"""Turns every byte but a line end into a space."""
_WORD = re.compile(rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+")
_COMMAND_WORD = re.compile(rb"(?<![$\w])[A-Za-z_][\w:.-]*+")
_ASSIGNED = re.compile(rb"\b(\w++) ?:?=(?![=>~])")
_CALLED = re.compile(rb"(?:\.|::|->)(\w++)|\b(\w++)\(")
_RUN_BY_HEAD = re.compile(rb"(?:@(?:\w+\.)*|=\s*(?=\w+\())(\w+)")
"""A decorator, or a call in a default value or an initializer list."""
_OWNERS = re.compile(r"^.*[.:]")
_ALIAS = re.compile(rb"\b(\w++)\s+as\s+(\w+)")
_NOT_RUN = re.compile(
    rb"\nif __name__ ==.*(?:\n[ \t].*|\n(?=\n))*|require\.main ===? module\) \{[^}]*|\{[^{}()]*\}\s*=\s*require\b"
    rb"|(?:\bexport|\.exports\s*=)\s*\{[^{}()]*\}|\bexports\.\w+\s*=\s*\w+;?\n|\bexport -f .*|\bfunction \w+"
)
"""Code outside functions that names them without running them when the file is loaded."""
_NOT_USES = dict.fromkeys(("python", "javascript", "typescript", "tsx", "bash"), _NOT_RUN) | dict.fromkeys(
    ("c", "cpp"), PROTOTYPE
)


def _references(matches: Sequence[Match], file: Parsed) -> References:
    code = bytearray(file.source)
    aliases: dict[bytes, bytes] = {}
    for node, _ in matches:
        start, end = node.start_byte, node.end_byte
        if node.type in _IMPORTS:
            aliases |= {alias: name for name, alias in _ALIAS.findall(file.source, start, end)}
        _blank(code, start, end)
    offset = _offsets(file)
    parts = [_cut(code, row, offset) for row in reversed(file.functions)][::-1]
    top = b"\n" + bytes(code)
    declared, offered = offers(file, top, [head for head, _ in parts])
    if pattern := _NOT_USES.get(file.language):
        top = pattern.sub(b" ", top)
    word = _COMMAND_WORD if file.language == "bash" else _WORD
    return References(
        offers=offered,
        declares=declared,
        outside=_joined(set(Counter(word.findall(top)) - Counter(_bindings(file, parts))), aliases),
        by_row=tuple(
            _joined(_used(row, *part, word), aliases) for row, part in zip(file.functions, parts, strict=True)
        ),
    )


def _offsets(file: Parsed) -> Callable[[Position], int]:
    lines = file.source.split(b"\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    wide = table_for(file.language).utf16_columns and not file.source.isascii()

    def offset(position: Position) -> int:
        line, column = position
        if wide:
            units = lines[line - 1].decode().encode("utf-16-le")[: 2 * column]
            column = len(units.decode("utf-16-le", "replace").encode())
        return starts[line - 1] + column

    return offset


def _cut(code: bytearray, row: Function, offset: Callable[[Position], int]) -> tuple[bytes, bytes]:
    """Takes a row's head and body out of the code. Inner rows must be taken first."""
    start, middle, end = map(offset, (row.start, row.body_start, row.end))
    head, body = bytes(code[start:middle]), bytes(code[middle:end])
    if row.symbol != "<top-level>":
        _blank(code, start, end)
    return head, body


def _blank(code: bytearray, start: int, end: int) -> None:
    code[start:end] = code[start:end].translate(_SPACES)


def _used(row: Function, head: bytes, body: bytes, word: re.Pattern[bytes]) -> set[bytes]:
    """A parameter or a local variable refers to nothing elsewhere. A type in the head does."""
    heading = set(word.findall(head))
    types = {name for name in heading if name[:1].isupper()}.union(_RUN_BY_HEAD.findall(head))
    types.discard(_own_name(row))
    local = heading.union(_ASSIGNED.findall(body))
    words = set(word.findall(body))
    return types | (words - local) | (set(_called(body)) & words if words & local else set())


def _bindings(file: Parsed, parts: Sequence[tuple[bytes, bytes]]) -> Iterator[bytes]:
    """The names that anonymous functions are assigned to. They stand outside the rows, and are no use of them."""
    for row, (head, _) in zip(file.functions, parts, strict=True):
        if row.parent is None and (name := _own_name(row)) not in _WORD.findall(head):
            yield name


def _own_name(row: Function) -> bytes:
    return _OWNERS.sub("", row.symbol).encode()


def _called(body: bytes) -> Iterator[bytes]:
    return (member or function for member, function in _CALLED.findall(body))


def _joined(words: set[bytes], aliases: dict[bytes, bytes]) -> str:
    originals = {aliases[word] for word in words & aliases.keys()}
    return b" ".join(sorted(words | originals)).decode(errors="replace")


EXTRACTOR = Extractor(
    {name: (*COMMENT_KINDS, *_STRINGS, *_IMPORTS, *_WHOLE_STRINGS.get(name, ())) for name in EXTENSIONS}, _references
)

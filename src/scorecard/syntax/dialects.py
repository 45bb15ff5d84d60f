"""Which language a file's code is in, and where in the file it lies."""

import re
from collections.abc import Iterator

from tree_sitter import Range

from scorecard.syntax.machine_made import is_minified

_CPP_ONLY = re.compile(
    rb"\n[ \t]*(?:template\s*<|namespace\s+[\w:]*\s*\{|using\s+\w|class\s+\w[\w ]*\s*[:{;]"
    rb"|(?:public|private|protected):)|std::\w|\) const\s*\{|\w::~?\w+\([^()]*\)\s*\{"
)
_ATTRIBUTES = rb"""(?:"[^"]*"|'[^']*'|[^'">])*+"""
_MARKUP = re.compile(
    rb"<!--.*?-->|<(?P<tag>script|style|textarea|title)(?=[\s>])(?P<attributes>%b)(?<!/)>(?P<text>.*?)(?:</(?P=tag)|\Z)"
    rb"|<[a-z]%b>" % (_ATTRIBUTES, _ATTRIBUTES),
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(rb"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_SCRIPT_TYPE = re.compile(rb"(?:module|(?:text|application)/(?:x-)?(?:(?:java|ecma|type)script|babel|jsx)(?:;.*)?)?")
_SCRIPT_LANGUAGES = {b"": "javascript", b"js": "javascript", b"jsx": "javascript", b"ts": "typescript", b"tsx": "tsx"}


def refine(path: str, language: str, source: bytes) -> str:
    """A `.h` file may be C or C++."""
    return "cpp" if path.lower().endswith(".h") and _CPP_ONLY.search(b"\n" + source) else language


def code_in(language: str, source: bytes) -> tuple[str, list[Range]]:
    """The whole file; or for a page, each inline script, in the widest language among them."""
    if language not in ("html", "vue"):
        return language, [_range(source, 0, len(source))]
    found = list(_scripts(source))
    languages = {language for language, _ in found}
    widest = next((name for name in ("tsx", "typescript") if name in languages), "javascript")
    return widest, [span for _, span in found]


def _scripts(source: bytes) -> Iterator[tuple[str, Range]]:
    for match in _MARKUP.finditer(source):
        language = _script_language(match["attributes"]) if (match["tag"] or b"").lower() == b"script" else None
        if language and match["text"].strip() and not is_minified(match["text"]):
            yield language, _range(source, *match.span("text"))


def _script_language(markup: bytes) -> str | None:
    attributes = {name: b"".join(value).strip() for name, *value in _ATTRIBUTE.findall(markup.lower())}
    if not _SCRIPT_TYPE.fullmatch(attributes.get(b"type", b"")):
        return None
    return _SCRIPT_LANGUAGES.get(attributes.get(b"lang", b""))


def _range(source: bytes, start: int, end: int) -> Range:
    return Range(_point(source, start), _point(source, end), start, end)


def _point(source: bytes, offset: int) -> tuple[int, int]:
    return source.count(b"\n", 0, offset), offset - source.rfind(b"\n", 0, offset) - 1

"""The names by which other files can use a file without importing it."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from scorecard.syntax.extractors import Parsed

PROTOTYPE = re.compile(rb"\b(\w++)\s*+\(")
_TYPE = re.compile(
    r"\n([ \t]*+)(?:[\w@\[\]]++(?:\([^()\n]*\))? ++)*?"
    r"(?:class|interface|@interface|enum|record|struct|trait|object|protocol|typealias|actor|module|type|delegate \S+)"
    r" +(?:class +|struct +)?(?:\w+::)*(\w+)"
)
_GO_NAME = re.compile(r"\n(?:type|var|const) (\w+)")
_GO_GROUP = re.compile(r"\n(?:type|var|const) \((\n.*?)\n\)", re.DOTALL)
_TOP_VALUE = re.compile(r"\n(?:(?:public|internal|const) )*(?:val|var|let) (\w+)")
_EXTENSION_METHOD = re.compile(rb"\(\s*this\s")
_PRIVATE = re.compile(rb"\b(?:private|fileprivate)\b")
_BY_IMPORT_ALONE = ("python", "javascript", "typescript", "tsx", "rust", "dart", "bash")


def offers(file: Parsed, outside: bytes, heads: Sequence[bytes]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What it declares, and the names that it offers. `outside` is its code less its rows.

    A member of a type that is declared elsewhere is offered as `Type.member`.
    """
    if file.language in _BY_IMPORT_ALONE:
        return (), ()
    code = outside.decode(errors="replace")
    types = _TYPE.findall(code)
    declared = tuple(dict.fromkeys(name for _, name in types))
    names = [*_types(file, code, types), *_functions(file, heads, declared)]
    if file.language in ("c", "cpp"):
        declared += tuple(dict.fromkeys(name.decode() for name in PROTOTYPE.findall(outside)))
    return declared, tuple(name for name in dict.fromkeys(names) if name not in ("_", "main", "init"))


def _types(file: Parsed, code: str, types: Sequence[tuple[str, str]]) -> list[str]:
    if file.language == "go":
        return _GO_NAME.findall(code) + re.findall(r"\n\t(\w+)", "".join(_GO_GROUP.findall(code)))
    if file.language == "ruby":  # Any file may reopen a module. Autoloaders go by the file's name.
        stem = posixpath.basename(file.path).removesuffix(".rb").replace("_", "")
        return [name for _, name in types if name.lower() == stem]
    if file.language in ("c", "cpp"):
        return []
    outermost = min((len(indent) for indent, _ in types), default=0)
    return [name for indent, name in types if len(indent) == outermost] + _TOP_VALUE.findall(code)


def _functions(file: Parsed, heads: Sequence[bytes], declared: Sequence[str]) -> Iterator[str]:
    for row, head in zip(file.functions, heads, strict=True):
        *owners, name = re.split(r"\.|::", row.symbol)
        if row.parent is not None or not name.isidentifier() or _is_hidden(file.language, head):
            continue
        if not owners or _EXTENSION_METHOD.search(head):
            yield name
        elif owners[-1] not in declared:
            yield f"{owners[-1]}.{name}"


def _is_hidden(language: str, head: bytes) -> bool:
    return b"static" in head.split() if language in ("c", "cpp") else bool(_PRIVATE.search(head))

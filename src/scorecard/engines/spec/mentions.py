"""The files and symbols that a Markdown document names in backticks."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from scorecard.languages import language_of

_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`]*")
_CODE_SPAN = re.compile(r"(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_PATH = re.compile(r"(?P<path>[\w.*@\[\]][\w.*@\[\]/+-]*)(?:::(?P<symbol>[\w:.]+)|(?::\d+)+|#.*)?")
_SYMBOL = re.compile(
    r"(?:(?:def|fn|func|function|class) )?[$@]?"
    r"(?P<name>[^\W\d]\w*(?:(?:\.|::|#|\\|->)\w+)*)[?!]?(?:\(.*\).*)?"
)
_OTHER_FILES = re.compile(
    r".+\.(md|rst|txt|toml|json|ya?ml|xml|ini|cfg|lock|mod|sql|css|scss|proto|csv|gradle|kts|csproj|example)"
    r"|(Docker|Make|Gem|Proc)file|README|LICENSE|\.(gitignore|editorconfig|dockerignore)"
)
_LANGUAGE_WORDS = re.compile(
    r"true|false|none|null|nil|undefined|nan|void|u?int\d*|[iuf]\d+|float\d*|double|str|string|bytes|bool|boolean"
    r"|number|list|dict|map|set|tuple|object|any|async|await|if|else|for|while|return|try|catch|except|class|self|this"
    r"|get|post|put|patch|delete|head|main|master|git|npm|pip|cargo|make|stdin|stdout|stderr",
    re.IGNORECASE,
)


class Mention(NamedTuple):
    kind: Literal["file", "symbol"]
    name: str
    line: int


def mentions(lines: Sequence[str], folders: Collection[str]) -> list[Mention]:
    """Each at its first line. `folders` are the tree's top ones: they tell `src/api` from `text/html`."""
    found: dict[tuple[str, str], Mention] = {}
    for number, span in _code_spans(lines):
        for mention in _classify(span.strip(), number, folders):
            found.setdefault((mention.kind, mention.name), mention)
    return list(found.values())


def _code_spans(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Fenced blocks hold examples, not promises."""
    fence = None
    for number, line in enumerate(lines, 1):
        if (marker := _FENCE.fullmatch(line)) and marker[1].startswith(fence or ""):
            fence = None if fence else marker[1]
        elif not fence:
            yield from ((number, span) for _, span in _CODE_SPAN.findall(line))


def _classify(span: str, line: int, folders: Collection[str]) -> Iterator[Mention]:
    place = _PATH.fullmatch(span.replace("\\", "/").removeprefix("./"))
    if place and _is_path(place["path"], folders):
        yield Mention("file", place["path"], line)
        span = place["symbol"] or ""
    if (symbol := _SYMBOL.fullmatch(span)) and not _LANGUAGE_WORDS.fullmatch(span):
        yield Mention("symbol", symbol["name"], line)


def _is_path(path: str, folders: Collection[str]) -> bool:
    folder, _, name = path.rpartition("/")
    if language_of(name) or _OTHER_FILES.fullmatch(name):
        return True
    return bool(folder) and (not name or folder.partition("/")[0] in folders)

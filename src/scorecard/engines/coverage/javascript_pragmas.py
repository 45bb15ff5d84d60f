"""The comments with which c8, Vitest, Istanbul and Node are told to leave code out of coverage."""

import re
from collections.abc import Collection, Sequence

_PRAGMA = re.compile(
    r"(?:/\*+|//)\s*(?P<tool>c8|v8|istanbul|node:coverage)\s+(?:ignore\s+)?"
    r"(?P<what>next|if|else|start|stop|disable|enable)\b(?:\s+(?P<count>\d{1,6}))?(?:.*?\*/|.*)"
)
_WHOLE_FILE = re.compile(r"\s*(?:/\*+|//)\s*(?:c8|v8|istanbul)\s+ignore\s+file\b")
_STRING = re.compile(r"""(["'`])(?:\\.|(?!\1)[^\\])*+\1""")
_CONTINUES = re.compile(r"\s*(?:[{})\].]|(?:else|catch|finally)\b)")
_ELSE = re.compile(r"\s*}?\s*else\b")
_NOT_CODE = re.compile(r"\s*(?:$|//|/\*(?!.*\*/\s*\S)|\*(?:\s|/|$)|@[\w.]+(?:\(.*\))?\s*$)")
_FUNCTION = re.compile(r"\s*(?:async\s+)?(?:function\b|(?:\([^()]*\)|\w+)\s*=>)")


def ignores_file(lines: Sequence[str]) -> bool:
    return any(_WHOLE_FILE.match(line) for line in lines if "ignore" in line)


def ignored_lines(lines: Sequence[str], function_starts: Collection[int] = ()) -> set[int]:
    """A range that is never closed runs to the end of the file, as it does for the tools."""
    ignored: set[int] = set()
    disabled = False
    for index, line in enumerate(lines):
        pragma = _pragma(line)
        if pragma and pragma["what"] in ("next", "if", "else"):
            ignored.update(_named(pragma, lines, index, above_function=index + 2 in function_starts))
        elif pragma:
            disabled = pragma["what"] in ("start", "disable")
        if disabled:
            ignored.add(index)
    return {index + 1 for index in ignored}


def _pragma(line: str) -> re.Match[str] | None:
    """One in a comment, and not in a string."""
    found = _PRAGMA.search(line) if "ignore" in line or "node:coverage" in line else None
    return None if found and re.search("[\"'`]", _STRING.sub("", line[: found.start()])) else found


def _named(pragma: re.Match[str], lines: Sequence[str], index: int, above_function: bool) -> range:
    """c8 and Node count lines, but take a function whole. Istanbul and Vitest name the next piece of syntax."""
    before, after = lines[index][: pragma.start()].strip(), lines[index][pragma.end() :]
    if pragma["count"]:
        return range(index, index + 1 + int(pragma["count"]))
    if pragma["tool"] in ("c8", "node:coverage") and (before or not above_function):
        return range(index, index + (1 if before else 2))
    if before and pragma["what"] == "next":
        return _statement(lines, index)[1:] if _FUNCTION.match(after) else range(0)  # a part of an expression
    return _branch(pragma["what"], lines, _statement(lines, index if after.strip() else _next_code(lines, index)))


def _next_code(lines: Sequence[str], index: int) -> int:
    return next((n for n in range(index + 1, len(lines)) if not _NOT_CODE.match(lines[n])), index)


def _branch(what: str, lines: Sequence[str], statement: range) -> range:
    if what == "next":
        return statement
    depth = _indent(lines[statement.start])
    elses = (n for n in statement[1:] if _ELSE.match(lines[n]) and _indent(lines[n]) == depth)
    split = next(elses, statement.stop)
    return range(statement.start + 1, split) if what == "if" else range(split, statement.stop)


def _statement(lines: Sequence[str], start: int) -> range:
    """The lines of the statement that starts on a line, going by indentation."""
    depth = _indent(lines[start])
    for end in range(start + 1, len(lines)):
        line = lines[end]
        if line.strip() and (_indent(line) < depth or (_indent(line) == depth and not _CONTINUES.match(line))):
            return range(start, end)
    return range(start, len(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())

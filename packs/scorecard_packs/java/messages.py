"""Reads the errors that compilers and linters print through Maven and Gradle."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scorecard.formats.diagnostics import located
from scorecard.formats.records import Diagnostic

_LEVELS = r"(?:\[ant:\w+\] )?(?:\[(?:ERROR|Error|WARN|WARNING)\] +)*(?:e: )?(?:file://)?"
_FILE = r"(?P<file>[^\s:\[][^:]*\.(?:java|kts?|scala|groovy))"
_LINE = r"(?::\[(\d+)(?:,\d+)?\]|: \((\d+), \d+\)|:(\d+)(?::\d+)?):?\s+"
_MESSAGE = re.compile(_LEVELS + _FILE + _LINE + r"(?P<text>\S.*)")
_WARNING = ("[WARN", "[Warn", "w: ", "[ant:checkstyle] [WARN")
_SYMBOL = re.compile(r"(?:\[ERROR\])?\s+symbol: +(.+)")


def compiler_errors(lines: Iterable[str]) -> list[Diagnostic]:
    return _read(line for line in lines if not line.startswith(_WARNING))


def linter_messages(lines: Iterable[str]) -> list[Diagnostic]:
    """A build may be set to fail on warnings, so they stand in where there are no errors."""
    lines = list(lines)
    return compiler_errors(lines) or _read(lines)


def _read(lines: Iterable[str]) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    for line in lines:
        if (symbol := _SYMBOL.fullmatch(line)) and found and found[-1].message == "cannot find symbol":
            found[-1] = replace(found[-1], message=f"cannot find symbol: {symbol[1]}")
        else:
            found += _diagnostics(line.strip())
    return list(dict.fromkeys(found))


def _diagnostics(line: str) -> Sequence[Diagnostic]:
    if not (match := _MESSAGE.fullmatch(line[:2000])):
        return ()
    return located.read([f"{match['file']}:{match[2] or match[3] or match[4]}: {match['text']}"])


def first_match(pattern: re.Pattern[str], lines: Iterable[str]) -> str | None:
    return next((match[0] for line in lines if (match := pattern.search(line))), None)

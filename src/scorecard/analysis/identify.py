"""Orders findings, and gives each an id that survives edits elsewhere in its file."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from scorecard.model import Finding
from scorecard.text import split_lines

_SEVERITY_ORDER = {"error": 0, "warning": 1, "note": 2}
_MOST_BYTES = 2 * 1024 * 1024
_NUMBERS = re.compile(r"\d+")


def identified(findings: Iterable[Finding], root: Path, mask: Callable[[str], str]) -> tuple[Finding, ...]:
    """`mask` is applied to what is hashed, or an id could be used to test guesses at a password."""
    lines_of = lru_cache(maxsize=1)(lambda file: _read_lines(root / file))
    seen: Counter[str] = Counter()
    result = []
    for finding in sorted(findings, key=_place):
        number = finding.span.start_line if finding.file and finding.span else 0
        line = lines_of(finding.file)[number - 1 : number] if number else []
        key = mask("\0".join([finding.rule, finding.file or "", _what(finding), *map(str.strip, line)]))
        seen[key] += 1
        digest = hashlib.sha256(f"{key}\0{seen[key]}".encode(errors="replace")).hexdigest()
        result.append(replace(finding, id=digest[:12]))
    return in_report_order(result)


def in_report_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda f: (_SEVERITY_ORDER[f.severity], f.rule, *_place(f))))


def _place(finding: Finding) -> tuple[str, int, str, str]:
    return finding.file or "", finding.span.start_line if finding.span else 0, finding.symbol or "", finding.message


def _what(finding: Finding) -> str:
    # Messages hold line numbers and scores, which change while the finding stays the same.
    if code := finding.evidence.get("code"):
        return str(code)
    return finding.symbol or (_NUMBERS.sub("", finding.message) if finding.file else finding.engine)


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            return split_lines(file.read(_MOST_BYTES))
    except OSError:
        return []

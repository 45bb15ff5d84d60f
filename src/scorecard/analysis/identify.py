"""Gives findings identities that survive edits elsewhere, and puts them in order."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from scorecard.engines.secrets import Masker
from scorecard.model import Check, Finding
from scorecard.text import split_lines

_SEVERITY_ORDER = {"error": 0, "warning": 1, "note": 2}
_MOST_BYTES = 2 * 1024 * 1024
_NUMBERS = re.compile(r"\d+")


def fingerprinted(checks: Sequence[Check], root: Path, masker: Masker) -> list[Check]:
    """What is hashed is masked first, or a fingerprint could be used to test guesses at a password."""
    lines_of = lru_cache(maxsize=16)(lambda file: _read_lines(root / file))

    def essence(finding: Finding) -> str:
        number = finding.span.start_line if finding.span and not finding.fingerprint else 0
        line = lines_of(finding.file)[number - 1 : number] if finding.file and number else []
        return " ".join([finding.rule, _subject(finding), *" ".join([*line, *_mutated(finding)]).split()])

    essences = iter(masker.deep([essence(finding) for check in checks for finding in check.findings]))

    def with_fingerprint(finding: Finding) -> Finding:
        fingerprint = _hash(next(essences))
        return finding if finding.fingerprint else replace(finding, fingerprint=fingerprint)

    return [replace(check, findings=tuple(map(with_fingerprint, check.findings))) for check in checks]


def identified(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """In report order, each with an id that no other has."""
    seen: Counter[str] = Counter()
    result = []
    for finding in sorted(findings, key=_place):
        # A named function keeps its id while it is being edited.
        named = finding.engine == "crap" and not str(finding.symbol).endswith("<anonymous>")
        key = f"{finding.rule} {finding.file or finding.project} {finding.symbol if named else finding.fingerprint}"
        seen[key] += 1
        result.append(replace(finding, id=_hash(f"{key} {seen[key]}")[:12]))
    return in_report_order(result)


def in_report_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda found: (_SEVERITY_ORDER[found.severity], found.rule, _place(found))))


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _place(finding: Finding) -> tuple[object, ...]:
    line = finding.span.start_line if finding.span else 0
    return finding.file or "", line, finding.symbol or "", finding.message, _mutated(finding)


def _mutated(finding: Finding) -> list[str]:
    """What tells apart the mutants of one line."""
    return [finding.evidence["after"] or finding.message] if finding.rule == "mutation.survivor" else []


def _subject(finding: Finding) -> str:
    # Messages hold line numbers and counts, which change while the finding stays the same.
    if code := finding.evidence.get("code"):
        return str(code)
    return finding.symbol or (_NUMBERS.sub("", finding.message) if finding.file else finding.engine)


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            return split_lines(file.read(_MOST_BYTES))
    except OSError:
        return []

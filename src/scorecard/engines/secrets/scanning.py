"""Scan the files of a tree."""

import codecs
import os
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from scorecard import rules
from scorecard.engines.secrets.matching import LONGEST, Match, matches
from scorecard.engines.secrets.prefilter import formats_in
from scorecard.model import Finding
from scorecard.text import decode

MAX_BYTES = 256 << 20
MAX_MATCHES = 10_000
BLOCK = 1 << 20
_HEAD = 8000
_CONTROLS = bytes([*range(8), *range(14, 27), *range(28, 32)])
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Scan(Struct, frozen=True):
    findings: list[Finding]
    values: frozenset[str]
    """Every credential seen, waived ones too, for masking."""


def scan(root: Path, files: Sequence[str]) -> Scan:
    """Scans regular files, named relative to `root`."""
    findings: list[Finding] = []
    values: set[str] = set()
    for file in files:
        try:
            found, shortfall = _scan_file(os.path.join(root, file))
        except FileNotFoundError:
            continue  # Deleted since it was listed.
        except OSError as error:
            message = f"The file could not be read, so it was not scanned: {error.strerror}."
            findings.append(rules.finding("secrets.unreadable", message, file=file))
            continue
        values.update(match.value for match in found)
        findings.extend(_finding(file, match) for match in found if not match.allowed)
        if shortfall:
            findings.append(rules.finding("secrets.partial", f"The scan stopped after {shortfall}.", file=file))
    return Scan(findings, frozenset(values))


def _finding(file: str, match: Match) -> Finding:
    return rules.finding(f"secrets.{match.kind}", f"Exposed {match.label}.", file=file, line=match.line)


def _scan_file(path: str) -> tuple[list[Match], str | None]:
    """The matches, and the limit that stopped the scan if one did."""
    with open(path, "rb") as stream:
        head = stream.read(_HEAD)
        if _is_binary(head):
            return [], None
        found = list(islice(_matches_in(_blocks(head, stream)), MAX_MATCHES + 1))
        if len(found) > MAX_MATCHES:
            return found[:MAX_MATCHES], f"{MAX_MATCHES:,} credentials"
        return found, f"the first {MAX_BYTES >> 20} MiB" if stream.read(1) else None


def _is_binary(head: bytes) -> bool:
    """Git's test, a NUL near the start, except that UTF-16 and source with a stray NUL are text."""
    if b"\0" not in head or head.startswith(_UTF16_MARKS):
        return False
    return (len(head) - len(head.translate(None, _CONTROLS))) * 100 > len(head)


def _blocks(head: bytes, stream: BinaryIO) -> Iterator[bytes]:
    """Up to `MAX_BYTES` of the file, as UTF-8."""
    mark = head[:2] if head.startswith(_UTF16_MARKS) else b""
    block = head[len(mark) :] + stream.read(BLOCK - len(head))
    left = MAX_BYTES - BLOCK
    while block:
        yield decode(mark + block).encode() if mark else block
        block = stream.read(min(BLOCK, left))
        left -= len(block)


def _matches_in(blocks: Iterator[bytes]) -> Iterator[Match]:
    """Each block is read with a margin of its neighbours, and answers for the matches that start in it."""
    before, lines_before = b"", 0
    for block, following in pairwise(chain(blocks, [b""])):
        after = following[:LONGEST]
        if formats := formats_in(block + after):
            lead, own = decode(before), decode(block)
            for match in matches(lead + own + decode(after), formats):
                if len(lead) <= match.start < len(lead) + len(own):
                    match.line += lines_before - lead.count("\n")
                    yield match
        if following:
            before, lines_before = block[-LONGEST:], lines_before + block.count(b"\n")

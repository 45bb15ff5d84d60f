"""`analyzer.baseline.json`: the findings that a project has accepted for now."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from scorecard.errors import ScorecardError
from scorecard.store import write_atomically
from scorecard.text import decode

FILE_NAME = "analyzer.baseline.json"
VERSION = 1


class KnownRow(Struct, frozen=True, order=True):
    file: str
    symbol: str
    fingerprint: str
    crap: float
    """The most that it may score."""


class KnownFinding(Struct, frozen=True, order=True):
    file: str
    rule: str
    fingerprint: str


class Baseline(Struct, frozen=True):
    functions: tuple[KnownRow, ...]
    findings: tuple[KnownFinding, ...]


class _Versioned(Struct):
    version: int


def load_baseline(path: Path) -> Baseline | None:
    """None if there is no such file. One that cannot be used is refused, never ignored."""
    return parse_baseline(path.read_bytes(), str(path)) if path.exists() else None


def parse_baseline(data: bytes, source: str) -> Baseline:
    text = decode(data)
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version > VERSION:
            raise ScorecardError(f"{source} has version {version}, and this sc reads up to {VERSION}. Upgrade sc.")
        return msgspec.json.decode(text, type=Baseline)
    except msgspec.DecodeError as error:
        raise ScorecardError(
            f"{source} is damaged: {error}.\nRestore it from git, or delete it and run `sc baseline`."
        ) from error


def save_baseline(path: Path, baseline: Baseline) -> None:
    """Sorted, an entry a line and no line numbers, so that its diffs are small and merge well."""
    lists = f'"functions": {_listed(sorted(baseline.functions))},\n  "findings": {_listed(sorted(baseline.findings))}'
    write_atomically(path, f'{{\n  "version": {VERSION},\n  {lists}\n}}\n'.encode())


def _listed(entries: Iterable[Struct]) -> str:
    lines = ",\n".join(f"    {msgspec.json.format(msgspec.json.encode(entry), indent=0).decode()}" for entry in entries)
    return f"[\n{lines}\n  ]" if lines else "[]"

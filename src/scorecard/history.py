"""The history of full runs: JSON, one line a run."""

import contextlib
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from scorecard.config import Config
from scorecard.errors import ScorecardError
from scorecard.model import Dimension, Grade, Scorecard, Verdict
from scorecard.store import Store
from scorecard.text import split_lines

VERSION = 1
_DEFAULT_NAME = "history.jsonl"


class Entry(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    time: str
    head: str | None
    verdict: Verdict
    rating: Grade
    scores: dict[Dimension, float]
    functions: int
    coverage: float | None
    crap_max: float
    crap_over_threshold: int
    errors: int
    warnings: int


class _Versioned(Struct):
    version: int


def record(folder: Path, config: Config, card: Scorecard) -> None:
    line = msgspec.json.encode(_entry(card)) + b"\n"
    if config.history.path is None:
        with contextlib.suppress(OSError):  # a read-only checkout still gets its verdict
            _append(Store(folder).path_to_write(_DEFAULT_NAME), line)
        return
    path = history_path(folder, config)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _append(path, line)
    except OSError as error:
        raise ScorecardError(f"history.path: {path} cannot be written: {error.strerror}. Choose another.") from error


def read_history(folder: Path, config: Config) -> list[Entry]:
    """Oldest first. A damaged line is passed over, and costs no other line."""
    path = history_path(folder, config)
    entries = []
    for line in split_lines(path.read_bytes()) if path.is_file() else ():
        with contextlib.suppress(msgspec.DecodeError):
            if (version := msgspec.json.decode(line, type=_Versioned).version) > VERSION:
                raise ScorecardError(f"{path} has version {version}, and this sc reads up to {VERSION}. Upgrade sc.")
            entries.append(msgspec.json.decode(line, type=Entry))
    return entries


def series(runs: Sequence[Entry]) -> dict[str, Sequence[float]]:
    """The figures that a trend shows, by name."""
    return {
        "coverage %": [round(100 * run.coverage, 1) for run in runs if run.coverage is not None],
        "worst CRAP": [run.crap_max for run in runs],
        "over the threshold": [run.crap_over_threshold for run in runs],
        "errors": [run.errors for run in runs],
    }


def history_path(folder: Path, config: Config) -> Path:
    named = config.history.path
    return Store(folder).folder / _DEFAULT_NAME if named is None else folder / Path(named).expanduser()


def _append(path: Path, line: bytes) -> None:
    """One write in append mode, so concurrent runs lose nothing. A torn last line is closed first."""
    with path.open("a+b", buffering=0) as file:
        file.seek(max(file.tell() - 1, 0))
        file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)


def _entry(card: Scorecard) -> Entry:
    severities = [finding.severity for finding in card.findings]
    return Entry(
        time=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        head=card.git.head if card.git else None,
        verdict=card.verdict,
        rating=card.ratings.overall,
        scores=card.scores,
        functions=card.metrics.functions,
        coverage=card.metrics.coverage,
        crap_max=card.metrics.crap_max,
        crap_over_threshold=card.metrics.crap_over_threshold,
        errors=severities.count("error"),
        warnings=severities.count("warning"),
    )

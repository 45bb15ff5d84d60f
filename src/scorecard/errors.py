"""Failures that are not bugs. Each message names the cause and the fix in a line or two."""

from collections.abc import Collection
from functools import partial


class ScorecardError(Exception):
    """No verdict is possible."""

    exit_code = 2


class ReportError(ScorecardError):
    """A tool's report is cut off, too large, or not in a known format."""

    def __init__(self, cause: str, fix: str | None = None) -> None:
        super().__init__(cause)
        self.fix = fix


def unknown(kind: str, name: str, valid: Collection[str]) -> str:
    """The message for a misspelt name, with the nearest valid one."""
    import difflib

    misplaced = [key for key in valid if key.rpartition(".")[2] == name.rpartition(".")[2]]
    close = partial(difflib.get_close_matches, name.lower(), valid, n=1)
    nearest = close(cutoff=0.85) or misplaced or close()
    advice = f"Did you mean `{nearest[0]}`?" if nearest else f"Use one of: {', '.join(valid)}."
    return f"unknown {kind} `{name}`. {advice}"

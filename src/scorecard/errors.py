"""Failures that are not bugs. Each message names the cause and the fix in a line or two."""


class ScorecardError(Exception):
    """No verdict is possible."""

    exit_code = 2


class ReportError(ScorecardError):
    """A tool's report is cut off, too large, or not in a known format."""

"""What is too much to parse, and the facts of a file that was not parsed."""

from scorecard.facts import FileFacts
from scorecard.languages import language_of

MAX_BYTES = 2 * 1024 * 1024
MAX_SECONDS = 10.0


def skipped(path: str, reason: str) -> FileFacts:
    return FileFacts(path=path, language=language_of(path) or "", skipped=reason)

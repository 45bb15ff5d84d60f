"""Changes a file that is a user's own, and keeps the way it is spelt."""

from collections.abc import Callable

from scorecard.errors import ScorecardError
from scorecard.text import decode


def rewritten(data: bytes, edit: Callable[[str], str]) -> bytes:
    """`edit` sees plain text. A byte-order mark and CRLF line endings are kept."""
    text = decode(data)
    newline = "\r\n" if text.count("\r\n") == text.count("\n") > 0 else "\n"
    before = text.replace(newline, "\n")
    after = edit(before)
    if after == before:
        return data
    if not data.endswith(text.encode()):
        raise ScorecardError("it is not UTF-8, so editing it could damage it. Save it as UTF-8.")
    return data.removesuffix(text.encode()) + after.replace("\n", newline).encode()

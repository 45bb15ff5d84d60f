"""One small change to the code, and what the tests made of it."""

from typing import Literal

from msgspec import Struct

MutantStatus = Literal["killed", "survived", "timeout", "unviable", "uncovered", "left"]
"""`unviable` did not build; no test runs an `uncovered` one; one that is `left` was not tried."""


class Mutant(Struct, frozen=True, kw_only=True):
    file: str
    line: int
    status: MutantStatus
    description: str
    """Such as "`<` to `<=`"."""
    before: str = ""
    """The whole line, or lines. If it is empty, the line is read from the file."""
    after: str = ""
    """The same lines once mutated. Empty if the tool does not say."""
    column: int | None = None
    """As in `scorecard.facts`. It tells apart functions that share a line."""

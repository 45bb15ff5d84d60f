"""What the packs' `Mutator`s have in common."""

import re

from scorecard.errors import ReportError
from scorecard.pack import Output


def announced_count(output: Output, pattern: str) -> int:
    """The number in the first line that matches."""
    for line in output.lines():
        if found := re.search(pattern, line):
            return int(found[1])
    raise ReportError("it did not say how many mutants it has")

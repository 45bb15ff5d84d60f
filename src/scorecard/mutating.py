"""What the packs' `Mutator`s have in common."""

import re
from pathlib import Path

from scorecard.errors import ReportError
from scorecard.pack import Lines, Output


def announced_count(output: Output, pattern: str) -> int:
    """The number in the first line that matches."""
    for line in output.lines():
        if found := re.search(pattern, line):
            return int(found[1])
    raise ReportError("it did not say how many mutants it has")


def as_added(root: Path, lines: Lines) -> bytes:
    """A diff that adds exactly these lines, for tools that can only be limited by one.

    Git's own would leave out untracked files, and the unchanged lines of a changed function.
    """
    diff = []
    for file, spans in lines.items():
        text = (root / file).read_bytes().replace(b"\r\n", b"\n").split(b"\n")
        end = "\t" if " " in file else ""
        diff.append(f"diff --git a/{file} b/{file}\n--- a/{file}{end}\n+++ b/{file}{end}\n".encode())
        added = 0
        for span in spans:
            diff.append(f"@@ -{span.start - 1 - added},0 +{span.start},{len(span)} @@\n".encode())
            diff += [b"+" + line + b"\n" for line in text[span.start - 1 : span.stop - 1]]
            added += len(span)
    return b"".join(diff)

"""What readers return. Paths are as the tool wrote them; the core matches them to files."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from scorecard.facts import Position


class Diagnostic(Struct, frozen=True):
    """One message from a compiler or a linter."""

    message: str
    file: str | None = None
    line: int | None = None
    code: str | None = None


class TestResult(Struct, frozen=True):
    name: str
    outcome: Literal["passed", "failed", "skipped"]
    file: str | None = None
    line: int | None = None
    message: str = ""
    """One line that says why it failed."""
    output: str = ""
    """The failure in full, such as a stack trace."""
    classname: str = ""
    """The test's class, module or suite, for finding its file when the report names none."""


class Block(Struct, frozen=True):
    """Statements that run together: a Go block, or one Istanbul statement."""

    start: Position
    end: Position
    hit: bool
    statements: int = 1


class FunctionRecord(Struct, frozen=True, gc=False):
    """Whether the function that starts here was called."""

    line: int
    hit: bool
    name: str = ""
    column: int | None = None


class FileCoverage(Struct, kw_only=True):
    """One file in a coverage report. A reader fills in the fields that its format has.

    Columns are counted as in `scorecard.facts`.
    """

    path: str
    roots: tuple[str, ...] = ()
    """Folders that a relative `path` may be under."""
    import_path: bool = False
    """`path` starts with a Go module's path."""
    lines: Mapping[int, bool] = {}
    """Each executable line, and whether it ran."""
    blocks: Collection[Block] = ()
    count_statements: bool = False
    """Weigh `blocks` by their statements, not by their lines."""
    marks: list[tuple[Position, bool]] = []
    """For tools that do not know which lines are executable (V8): whether the code from each position up to the
    next one ran. In order."""
    functions: Sequence[FunctionRecord] = ()
    lists_every_call: bool = False
    """A function that is not in `functions` was never called."""
    omits_unused: bool = False
    """The compiler drops functions that nothing uses. So one with no lines never ran, unless `#if` may have cut it."""
    excluded_lines: set[int] = set()
    """Lines that a pragma of the project names."""
    state: Literal["measured", "unloaded", "omitted", "not_built"] = "measured"
    """Of the whole file: no test loaded it, an omit rule of the project names it, or it is compiled out."""


class ScoredMethod(Struct, frozen=True):
    """One method in a crap4j report, which has its own numbers but no files or lines."""

    class_name: str
    name: str
    cc: int
    coverage: float
    """From 0 to 1."""
    crap: float

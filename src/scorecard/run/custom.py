"""Turns a shell line from `[commands]` into a step."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from scorecard.errors import ReportError
from scorecard.formats.coverage import read_coverage
from scorecard.formats.diagnostics import located
from scorecard.formats.records import FileCoverage
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Reading, Step, Tool
from scorecard.run.host import NOT_FOUND

ANY_FOLDER = "*"
"""A shell line may write anywhere."""

_FAILURES = tuple(code for code in range(1, 256) if code != NOT_FOUND)
_FIRST_PROGRAM = re.compile(r"\s*(\w[\w.+-]*)(?:\s*$|\s+[^\s(])")
NO_REPORT = Missing(
    "commands.test replaces the pack's own test run, and no report is named",
    "Have it write a coverage report, and name that file in commands.coverage.",
)


def custom_plan(key: str, line: str) -> Plan:
    if not line.strip():
        return Nothing(f"turned off by commands.{key}")
    command = Command(["/bin/sh", "-c", line], found=_FAILURES)
    if key == "test":
        return [Step(_tools(line), [command], coverage=NO_REPORT, build_folder=ANY_FOLDER)]
    return [Step(_tools(line), [replace(command, read=_diagnostics)], build_folder=ANY_FOLDER)]


def _tools(line: str) -> list[Tool]:
    """The program that the line starts with, unless the line may have a way to do without it."""
    found = _FIRST_PROGRAM.match(line)
    if found is None or "||" in line:
        return []
    return [Tool(found[1], ("/bin/sh", "-c", f"command -v {found[1]}"), "use your package manager, or correct PATH")]


def _diagnostics(output: Output) -> Reading:
    return Reading(located.read(output.lines()) if output.exit_code else ())


def fresh_reports(root: Path, pattern: str) -> Callable[[], list[FileCoverage]]:
    """Call before the tests. The result reads the reports that match `pattern` and were written since."""
    before = _versions(root, pattern)

    def read() -> list[FileCoverage]:
        written = [path for path, version in _versions(root, pattern).items() if before.get(path) != version]
        if not written:
            raise ReportError(f"the tests did not write {pattern}, which commands.coverage names")
        return [record for path in written for record in read_coverage(path)]

    return read


def _versions(root: Path, pattern: str) -> dict[Path, int]:
    import glob

    names = [pattern] if (root / pattern).is_file() else sorted(glob.glob(pattern, root_dir=root, recursive=True))
    return {root / name: (root / name).stat().st_ctime_ns for name in names}

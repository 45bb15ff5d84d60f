"""The compile and lint stages. Neither writes to the project."""

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.python.helpers import install_helper
from scorecard_packs.python.interpreter import Interpreter, find_interpreter
from scorecard_packs.python.layout import code_files
from scorecard_packs.python.ruff_rules import borrowed_options, ruff_settings

# E902 is Ruff's word for a valid file in an encoding other than UTF-8. The compile stage finds the invalid ones.
_REAL_BUGS = ("--select", "E9,F63,F7,F82", "--ignore", "E902")
_RUFF_TARGETS = range(7, 15)
_NO_FILES = Nothing("there are no Python files")


class _Location(msgspec.Struct, frozen=True):
    row: int


class _RuffMessage(msgspec.Struct, frozen=True):
    message: str
    filename: str
    code: str | None = None
    location: _Location | None = None

    def diagnostic(self) -> Diagnostic:
        return Diagnostic(self.message, self.filename, self.location.row if self.location else None, self.code)


def plan_compile(project: Project) -> Plan:
    if not (files := code_files(project)):
        return _NO_FILES
    python = find_interpreter(project)
    argv = [python.program, "-I", "-S", install_helper(project, "sc_compile.py")]
    return [Step([python.tool], [Command(argv, _read_compile, files=files)])]


def _read_compile(output: Output) -> Reading:
    return Reading(diagnostics=msgspec.json.Decoder(Diagnostic).decode_lines(output.stdout.read_bytes()))


def plan_lint(project: Project) -> Plan:
    if not (files := code_files(project)):
        return _NO_FILES
    python = find_interpreter(project)
    options = ["check", "--no-fix", "--no-fix-only", "--no-cache", "--output-format", "json"]
    settings = ruff_settings(project)
    if settings is None:
        options += ["--isolated", *_REAL_BUGS, *_target(project, python), "--"]
        return [_ruff_step(ruff, options, files) for ruff in [*_own_ruff(python), *_other_ruffs()]]
    borrowed = [*options, *borrowed_options(project, settings), "."]
    return [
        *(_ruff_step(ruff, [*options, "."]) for ruff in _own_ruff(python)),
        *(_ruff_step(ruff, borrowed) for ruff in _other_ruffs()),
    ]


def _ruff_step(ruff: str, options: list[str], files: list[str] | None = None) -> Step:
    tool = Tool("ruff", (ruff, "--version"), "pip install ruff")
    return Step([tool], [Command([ruff, *options], _read_ruff, files=files)])


def _own_ruff(python: Interpreter) -> list[str]:
    return [str(python.environment / "bin" / "ruff")] if python.environment else []


def _other_ruffs() -> list[str]:
    """The one that comes with sc, and any on the PATH."""
    from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

    try:
        return [find_ruff_bin(), "ruff"]
    except FileNotFoundError:
        return ["ruff"]


def _target(project: Project, python: Interpreter) -> list[str]:
    """Without this, Ruff takes newer built-in names for undefined ones."""
    version = python.version(project)
    return ["--target-version", f"py3{version[1]}"] if version and version[1] in _RUFF_TARGETS else []


def _read_ruff(output: Output) -> Reading:
    try:
        messages = msgspec.json.decode(output.stdout.read_bytes(), type=list[_RuffMessage])
    except msgspec.DecodeError as error:
        raise ReportError("Ruff wrote no report") from error
    return Reading(diagnostics=[each.diagnostic() for each in messages])

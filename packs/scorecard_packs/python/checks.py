"""The compile and lint stages. Neither writes to the project."""

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard.text import decode
from scorecard_packs.python.helpers import install_helper
from scorecard_packs.python.interpreter import Interpreter, enclosing_folders, find_interpreter
from scorecard_packs.python.layout import code_files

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
    configured = _configures_ruff(project)
    options += ["."] if configured else ["--isolated", *_REAL_BUGS, *_target(project, python), "--"]
    return [
        Step(
            [Tool("ruff", (ruff, "--version"), "pip install ruff")],
            [Command([ruff, *options], _read_ruff, files=None if configured else files)],
        )
        for ruff in _ruff_programs(python)
    ]


def _ruff_programs(python: Interpreter) -> list[str]:
    """The project's own, the one that comes with sc, and any other."""
    from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

    own = [str(python.environment / "bin" / "ruff")] if python.environment else []
    try:
        return [*own, find_ruff_bin(), "ruff"]
    except FileNotFoundError:
        return [*own, "ruff"]


def _configures_ruff(project: Project) -> bool:
    for folder in enclosing_folders(project):
        manifest = folder / "pyproject.toml"
        if (folder / "ruff.toml").exists() or (folder / ".ruff.toml").exists():
            return True
        if manifest.is_file() and "[tool.ruff" in decode(manifest.read_bytes()):
            return True
    return False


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

"""PHPStan and PHPCS, each only where the project configures it."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.php import composer

_PHPSTAN_CONFIGS = ("phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon", ".phpstan.neon", ".phpstan.neon.dist")
_PHPCS_CONFIGS = (".phpcs.xml", "phpcs.xml", ".phpcs.xml.dist", "phpcs.xml.dist")


class _Message(msgspec.Struct, frozen=True):
    message: str
    line: int | None = None
    identifier: str | None = None
    source: str | None = None


class _File(msgspec.Struct, frozen=True):
    messages: list[_Message]


class _Report(msgspec.Struct, frozen=True):
    """Both tools write this shape."""

    files: dict[str, _File] | list[None]
    errors: list[str] = []


def plan(project: Project) -> Plan:
    linters = []
    if settings := _settings(project, _PHPCS_CONFIGS):
        linters.append(_phpcs(project, settings))
    if settings := _settings(project, _PHPSTAN_CONFIGS):
        if composer.lacks_libraries(project):  # Every use of a library would be an error.
            return composer.NOT_INSTALLED
        linters.append(_phpstan(project, settings))
    if not linters:
        return Nothing("neither PHPStan nor PHPCS is configured")
    return [Step([composer.PHP, *(tool for tool, _ in linters)], [command for _, command in linters])]


def _settings(project: Project, names: Iterable[str]) -> str | None:
    return next((project.text(name) + "\n" for name in names if project.has(name)), None)


def _phpcs(project: Project, settings: str) -> tuple[Tool, Command]:
    tool = composer.tool(project, "phpcs", "squizlabs/php_codesniffer")
    report = project.out / "phpcs.json"
    argv = [*composer.program(tool), "-q", "--no-cache", f"--report-json={report}"]
    files = None if "<file>" in settings else project.sources
    return tool, Command(argv, partial(_read, report), found=(1, 2), files=files)


def _phpstan(project: Project, settings: str) -> tuple[Tool, Command]:
    tool = composer.tool(project, "phpstan", "phpstan/phpstan")
    argv = [*composer.program(tool), "analyse", "--error-format=json", "--no-progress", "--memory-limit=-1"]
    files = None if "paths:" in settings else project.sources
    return tool, Command(argv, lambda output: _read(output.stdout, output), found=(), files=files)


def _read(path: Path, output: Output) -> Reading:
    if output.exit_code == 0:  # PHPCS can be set to list warnings and still pass.
        return Reading()
    if any("sniff" in line and "does not exist" in line for line in output.lines()):
        return Reading(instead=composer.NOT_INSTALLED)
    try:
        report = msgspec.json.decode(path.read_bytes(), type=_Report)
    except msgspec.DecodeError as error:
        raise ReportError(f"the linter's report cannot be read: {error}") from error
    return Reading(diagnostics=[*_located(report), *map(Diagnostic, report.errors)])


def _located(report: _Report) -> list[Diagnostic]:
    files = report.files if isinstance(report.files, dict) else {}
    return [
        Diagnostic(
            each.message, name.partition(" (in context of ")[0], each.line or None, each.identifier or each.source
        )
        for name, file in files.items()
        for each in file.messages
    ]

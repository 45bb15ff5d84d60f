"""The compile and lint stages."""

import re
from functools import partial
from pathlib import Path

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Nothing, Output, Plan, Project, Reading
from scorecard_packs.csharp.dotnet import dotnet, read_build, step
from scorecard_packs.csharp.projects import build_targets

_NO_PROJECT = Nothing("there is no C# project")
_WOULD_CHANGE = 2


class _Change(msgspec.Struct, frozen=True, rename="pascal"):
    line_number: int
    diagnostic_id: str
    format_description: str


class _Document(msgspec.Struct, frozen=True, rename="pascal"):
    file_path: str
    file_changes: list[_Change]


def plan_compile(project: Project) -> Plan:
    commands = [dotnet(["build", f"./{target}"], read_build) for target in build_targets(project)]
    return [step(commands)] if commands else _NO_PROJECT


def plan_lint(project: Project) -> Plan:
    """Layout and style are checked only where an .editorconfig has rules for C#."""
    styled = any("cs" in _sections(project.text(file)) for file in project.matching("*.editorconfig"))
    commands = []
    for number, target in enumerate(build_targets(project)):
        report = project.out / f"format-{number}.json"
        arguments = ["format", *([] if styled else ["analyzers"]), f"./{target}", "--verify-no-changes"]
        commands.append(dotnet([*arguments, "--report", str(report)], partial(_read_format, report), [_WOULD_CHANGE]))
    return [step(commands)] if commands else _NO_PROJECT


def _sections(config: str) -> set[str]:
    """The extensions that an .editorconfig names."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"^\s*\[(.*)\]", config, re.MULTILINE))))


def _read_format(report: Path, output: Output) -> Reading:
    if output.exit_code == 0:
        return Reading()
    try:
        documents = msgspec.json.decode(report.read_bytes(), type=list[_Document])
    except msgspec.DecodeError as error:
        raise ReportError("dotnet format wrote no readable report") from error
    return Reading([_diagnostic(document, change) for document in documents for change in document.file_changes])


def _diagnostic(document: _Document, change: _Change) -> Diagnostic:
    message = re.sub(r"^(?:warning|error) \w+: ", "", change.format_description)
    return Diagnostic(message, document.file_path, change.line_number, change.diagnostic_id)

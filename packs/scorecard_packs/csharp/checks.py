"""The compile and lint stages."""

import re
from functools import partial
from pathlib import Path

from scorecard.formats.scanners import read_all_alerts
from scorecard.pack import Nothing, Output, Plan, Project, Reading
from scorecard_packs.csharp.dotnet import dotnet, not_restored, read_build, step
from scorecard_packs.csharp.projects import build_targets

_NO_PROJECT = Nothing("there is no C# project")
_WOULD_CHANGE = 2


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
    if output.exit_code and any("Restore operation failed" in line for line in output.lines()):
        return Reading(instead=not_restored("dotnet format needs it"))
    return Reading(read_all_alerts(report, "dotnet-format") if output.exit_code else ())

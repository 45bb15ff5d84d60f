"""The test stage: `dotnet test` for each test project, with the coverage collector that the project has."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.formats.tests import read_tests
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reading
from scorecard_packs.csharp.dotnet import dotnet, read_build, step
from scorecard_packs.csharp.projects import settings, suite_projects

_FAILED_ON_PLATFORM = 2
_NO_TESTS_ON_PLATFORM = 8


def plan_tests(project: Project) -> Plan:
    if not (files := suite_projects(project)):
        return Nothing("no test project")
    tests = step([_command(project, file, project.out / str(number)) for number, file in enumerate(files)])
    if not project.scored:
        return [tests]
    return [replace(tests, collect=[partial(_require_reports, project)], coverage=partial(_coverage, project))]


def _command(project: Project, file: str, folder: Path) -> Command:
    packages = settings(project, file).lower()
    if "microsoft.testing.platform" in project.text("global.json").lower():
        arguments = ["--project", file, "--report-xunit-trx" if "xunit.v3" in packages else "--report-trx"]
        measure = _platform_collector(packages)
    else:
        arguments, measure = [f"./{file}", "--logger", "trx"], _collector(packages, folder)
    arguments += ["--results-directory", str(folder), *(measure if project.scored else [])]
    return dotnet(["test", *arguments], partial(_read, folder), found=(1, _FAILED_ON_PLATFORM))


def _collector(packages: str, folder: Path) -> list[str]:
    if "coverlet.collector" in packages:
        return ["--collect", "XPlat Code Coverage"]
    if "coverlet.msbuild" in packages:
        return ["-p:CollectCoverage=true", "-p:CoverletOutputFormat=cobertura", f"-p:CoverletOutput={folder}/"]
    return ["--collect", "Code Coverage;Format=cobertura"]  # comes with Microsoft.NET.Test.Sdk


def _platform_collector(packages: str) -> list[str]:
    """The testing platform refuses an option whose extension the project lacks."""
    if "coverlet.mtp" in packages:
        return ["--coverlet", "--coverlet-output-format", "cobertura"]
    has_it = any(name in packages for name in ("testing.extensions.codecoverage", '"mstest', '"tunit"'))
    return ["--coverage", "--coverage-output-format", "cobertura"] if has_it else []


def _read(folder: Path, output: Output) -> Reading:
    if tests := [test for report in sorted(folder.glob("*.trx")) for test in read_tests(report)]:
        return Reading(tests=tests)
    if output.exit_code in (0, _NO_TESTS_ON_PLATFORM):
        return Reading(instead=Nothing("dotnet test found no tests"))
    if any("You must install or update .NET" in line for line in output.lines()):
        return Reading(instead=Missing("the tests target a .NET runtime that is not installed", "Install it."))
    return read_build(output)


def _reports(project: Project) -> list[Path]:
    return sorted(project.out.rglob("*cobertura*.xml"))


def _require_reports(project: Project) -> list[Command] | Missing:
    fix = "In each test project, run: dotnet add package coverlet.collector"
    return [] if _reports(project) else Missing("the tests wrote no coverage report", fix)


def _coverage(project: Project) -> list[FileCoverage]:
    records = (record for report in _reports(project) for record in read_coverage(report))
    return [record for record in records if "/obj/" not in f"/{record.path}"]  # generated sources are not on disk

"""Stryker.NET, if it is installed as a local or a global tool."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

from scorecard.formats.mutants import read_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.mutating import announced_count
from scorecard.pack import Command, Job, Lines, Missing, Mutator, Output, Project, Reading
from scorecard_packs.csharp.dotnet import dotnet
from scorecard_packs.csharp.projects import build_targets, suite_projects

_TOOL = "dotnet-stryker"
_OWN_THRESHOLD = 2
_ANNOUNCEMENT = "total mutants will be tested"
# It cannot be asked only to count. This ends once it has said how many there are, and takes Stryker with it.
_UNTIL_ANNOUNCED = f'mkfifo "$0" || exit; "$@" >"$0" 2>&1 & exec sed "/{_ANNOUNCEMENT}/q" "$0"'


def find(project: Project) -> Mutator | Missing:
    manifests = [project.json(name).get("tools") for name in (".config/dotnet-tools.json", "dotnet-tools.json")]
    pinned = [tools[_TOOL] for tools in manifests if isinstance(tools, dict) and isinstance(tools.get(_TOOL), dict)]
    if not (pinned or project.which(_TOOL)):
        return Missing("Stryker.NET is not installed", f"Install it: dotnet tool install --global {_TOOL}")
    return Mutator("Stryker.NET", str(pinned[0].get("version", "")) if pinned else "", _count, _run)


def _count(project: Project, lines: Lines) -> Sequence[Job[int]]:
    read = partial(announced_count, pattern=rf"(\d+)\s+{_ANNOUNCEMENT}")
    return [
        Job(replace(command, argv=["sh", "-c", _UNTIL_ANNOUNCED, f"{folder}.pipe", *command.argv]), read)
        for command, folder in _commands(project, lines, "count")
    ]


def _run(project: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
    return [Job(command, partial(_read, folder)) for command, folder in _commands(project, lines, "run")]


def _commands(project: Project, lines: Lines, name: str) -> Iterator[tuple[Command, Path]]:
    patterns = [word for file, spans in lines.items() for word in ("--mutate", _pattern(project, file, spans))]
    for number, (cwd, flags) in enumerate(_starts(project)):
        folder = project.out / f"{name}-{number}"
        arguments = ["stryker", *flags, "--reporter", "json", "--output", str(folder), *patterns]
        yield replace(dotnet(arguments, lambda _: Reading(), (_OWN_THRESHOLD,)), cwd=cwd or "."), folder


def _starts(project: Project) -> list[tuple[str, list[str]]]:
    """A folder and flags: it starts from a solution, or else from each test project's folder."""
    if solutions := [file for file in build_targets(project) if file.endswith((".sln", ".slnx"))]:
        return [(".", ["--solution", file]) for file in solutions]
    return [(posixpath.dirname(file), []) for file in suite_projects(project) or [""]]


def _pattern(project: Project, file: str, spans: Sequence[range]) -> str:
    """The numbers in braces count UTF-16 characters, not lines."""
    starts = [0, *accumulate(len(line.encode("utf-16-le")) // 2 + 1 for line in project.text(file).split("\n"))]
    return f"**/{file}" + "".join(f"{{{starts[span[0] - 1]}..{starts[span[-1]]}}}" for span in spans)


def _read(folder: Path, _: Output) -> list[Reported]:
    """Its settings may give the report another name."""
    return read_mutants(next(folder.glob("reports/*.json"), folder / "reports/mutation-report.json"))

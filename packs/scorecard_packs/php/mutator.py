"""Infection, if the project has it and its settings."""

from collections.abc import Sequence
from functools import partial

import msgspec

from scorecard.formats.mutants import KIND, read_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.formats.source import open_report
from scorecard.pack import Command, Job, Lines, Missing, Mutator, Output, Project
from scorecard.text import version_in
from scorecard_packs.php import composer

_SETTINGS = ("infection.json5", "infection.json", "infection.json5.dist", "infection.json.dist")
_TAKES_PATHS = (0, 34)


class _Stats(msgspec.Struct, rename="camel"):
    total_mutants_count: int
    not_covered_count: int = 0
    ignored_count: int = 0


class _Summary(msgspec.Struct):
    stats: _Stats


def find(project: Project) -> Mutator | Missing:
    tool = composer.tool(project, "infection", "infection/infection")
    if (answer := project.ask(*tool.probe)) is None:
        return tool.missing
    if not project.has(*_SETTINGS):
        return Missing("Infection has no infection.json5", "Run Infection once by hand to write it.")
    version = version_in(answer)
    takes_paths = tuple(map(int, filter(None, version.split(".")))) >= _TAKES_PATHS
    command = partial(_command, composer.program(tool), takes_paths)

    def count(copy: Project, lines: Lines) -> Sequence[Job[int]]:
        flags = ["--dry-run", f"--logger-summary-json={copy.out / 'summary.json'}"]
        return [Job(command(lines, *flags), partial(_read_count, copy))]

    def run(copy: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
        page = copy.out / "infection.html"  # The one full report that a flag can ask for.
        return [Job(command(lines, f"--logger-html={page}"), lambda _: read_mutants(page))]

    return Mutator("Infection", version, count, run, whole_files=True)


def _command(program: Sequence[str], takes_paths: bool, lines: Lines, *flags: str) -> Command:
    quiet = ["--no-interaction", "--no-progress", "--log-verbosity=default", "--min-msi=0", "--min-covered-msi=0"]
    files = ["--", *lines] if takes_paths else [f"--filter={','.join(lines)}"]
    return Command([*program, "run", *quiet, *flags, *files], found=())


def _read_count(project: Project, _: Output) -> int:
    with open_report(project.out / "summary.json", KIND) as source:
        stats = msgspec.json.decode(source.utf8(), type=_Summary).stats
    return stats.total_mutants_count - stats.not_covered_count - stats.ignored_count

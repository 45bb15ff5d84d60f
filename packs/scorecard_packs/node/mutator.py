"""StrykerJS, if the project has installed it."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from scorecard.formats.mutants import read_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.mutating import announced_count
from scorecard.pack import Command, Job, Lines, Missing, Mutator, Project, Reading
from scorecard.text import version_in
from scorecard_packs.node.package import Package

_CORE = "@stryker-mutator/core"
_ALWAYS = {
    "allowConsoleColors": False,
    "allowEmpty": False,
    "fileLogLevel": "off",
    "incremental": False,
    "logLevel": "info",
    "tempDirName": ".stryker-tmp",
    "thresholds": {"break": None},
}
# It says how many mutants it has before it starts the tests, so those need not run.
_ONLY_COUNT = {
    "buildCommand": "",
    "checkers": [],
    "commandRunner": {"command": "true"},
    "dryRunOnly": True,
    "reporters": [],
    "testFiles": [],
    "testRunner": "command",
}


def find(project: Project) -> Mutator | Missing:
    package = Package(project)
    if not package.installed(_CORE):
        return package.undeclared(_CORE)
    version = version_in(project.ask(*package.command(["stryker", "--version"], lambda _: Reading()).argv) or "")
    return Mutator("Stryker", version, _count, _run, may_miss_the_copy=True)


def _count(project: Project, lines: Lines) -> Sequence[Job[int]]:
    return [Job(_command(project, lines, _ONLY_COUNT), partial(announced_count, pattern=r"with (\d+) mutant\(s\)"))]


def _run(project: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
    report = project.out / "mutation.json"
    settings = {"dryRunOnly": False, "reporters": ["json"], "jsonReporter": {"fileName": str(report)}}
    limit = {"concurrency": project.workers} if project.workers else {}
    return [Job(_command(project, lines, settings | limit), lambda _: read_mutants(report))]


def _command(project: Project, lines: Lines, settings: dict[str, Any]) -> Command:
    package, file = Package(project), project.out / "settings.json"
    ranges = [f"{_literal(name)}:{span[0]}-{span[-1]}" for name, spans in lines.items() for span in spans]
    file.write_text(json.dumps(_ALWAYS | settings | {"mutate": ranges}))
    command = package.command(["stryker", "run", str(package.helper("stryker-settings.mjs"))], lambda _: Reading(), ())
    return replace(command, env={**command.env, "SC_STRYKER_SETTINGS": str(file)})


def _literal(name: str) -> str:
    """Routes such as `[id].ts` would be read as globs."""
    return re.sub(r"[\[*?(]", r"[\g<0>]", name)

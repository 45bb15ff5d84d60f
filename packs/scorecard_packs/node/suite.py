"""The `test` script, run once under coverage."""

import re
from functools import partial

from scorecard.pack import Command, Nothing, Plan, Project
from scorecard_packs.node.coverage import collect_coverage
from scorecard_packs.node.package import Package
from scorecard_packs.node.results import read_results
from scorecard_packs.node.runners import Runners
from scorecard_packs.node.scripts import Unfolder

_BRANCHES = re.compile(r"\|\||\b(?:if|case|test -\w) |\[ ")
_FAILED = range(1, 126)
"""Each program in a script fails with its own code. Higher ones come from the shell or a signal."""


def plan_tests(project: Project) -> Plan:
    package = Package(project)
    if "test" not in package.scripts:
        return Nothing("package.json has no test script")
    runners = Runners(package)
    unfolder = Unfolder(package, runners.edit)
    line = unfolder.script("test")
    if not runners.found:
        return Nothing("the test script in package.json runs no tests")
    if obstacle := unfolder.unsafe or runners.missing:
        return obstacle
    coverage = runners.no_coverage or partial(collect_coverage, package, runners.omitted, runners.sees_every_load)
    read = partial(read_results, project, min(runners.reports, 1) if _BRANCHES.search(line) else runners.reports)
    command = Command([line], read, found=_FAILED, by_hand=f"{package.manager} test")
    return package.script_steps(command, coverage=coverage if project.scored else None)

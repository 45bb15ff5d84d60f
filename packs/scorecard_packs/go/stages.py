"""Plans the three stages."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from scorecard.pack import (
    Command,
    Folder,
    Members,
    Missing,
    Nothing,
    Output,
    Plan,
    Project,
    Reader,
    Reading,
    Step,
)
from scorecard_packs.go import coverage, events, lint
from scorecard_packs.go.modules import (
    GO,
    Build,
    builds,
    hidden_from_go,
    module_folders,
    owner,
    read_errors,
    workspace_members,
)


def _planned(plan: Callable[[Project, Sequence[Build]], Plan], project: Project) -> Plan:
    found = builds(project)
    return plan(project, found) if found else Missing("there is no go.mod", "Create one: go mod init MODULE")


def _compile(_: Project, found: Sequence[Build]) -> Plan:
    # Without `-o`, a lone main package would leave its binary in the tree.
    return [Step([GO], [build.go("build", "-o", "/dev/null", read=_read_build) for build in found])]


def _read_build(output: Output) -> Reading:
    if output.exit_code == 0 and any("matched no packages" in line for line in output.lines()):
        return Reading(instead=Nothing("there is no Go package for this platform"))
    return read_errors(list(output.lines()), output.exit_code)


def _tests(project: Project, found: Sequence[Build]) -> Plan:
    if not any(file.endswith("_test.go") for file in project.files):
        return Nothing("there are no _test.go files")
    obstacle = coverage.obstacle(project) if project.scored else None
    commands, collect = [], []
    for number, build in enumerate(found):
        # `-count=1` bypasses the test cache. Vet is the lint stage's job: here it would keep tests from running.
        flags = ["-json", "-count=1", "-vet=off", *["-failfast"] * project.fail_fast]
        if project.scored and not obstacle:
            profile = project.out / f"cover-{number}.out"
            flags += [f"-coverpkg={','.join(build.patterns)}", f"-coverprofile={profile}"]
            collect.append(coverage.command(project, build, profile))
        read = partial(events.read, project, build)
        commands += [*_nearest_tests(project, build, flags, read), build.go("test", *flags, read=read)]
    return [Step([GO], commands, collect=collect, coverage=obstacle)]


def _nearest_tests(project: Project, build: Build, flags: Sequence[str], read: Reader) -> list[Command]:
    """Those of a mutant's own package. If they kill it, no other package is linked or run."""
    folders = {posixpath.dirname(file) for file in project.matching("*_test.go") if not hidden_from_go(file)}
    if not project.mutated or (folder := posixpath.dirname(project.mutated)) not in folders or len(folders) == 1:
        return []
    if owner(project.mutated, module_folders(project)) not in build.modules:
        return []
    package = f"./{posixpath.relpath(folder or '.', build.folder)}"
    return [replace(build.go(read=read), argv=["go", "test", *flags, package], prepares=True)]


def members(root: Folder) -> Members:
    used = workspace_members(root)
    return Members(builds=lambda folder: folder in used or hidden_from_go(f"{folder}/go.mod"))


plan_compile = partial(_planned, _compile)
plan_tests = partial(_planned, _tests)
plan_lint = partial(_planned, lint.plan)

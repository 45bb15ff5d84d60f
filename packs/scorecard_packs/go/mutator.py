"""gremlins, if it is installed or is a `tool` of the module."""

import os
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from scorecard.formats.mutants import gremlins, read_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.mutating import as_added
from scorecard.pack import Command, Job, Lines, Missing, Mutator, Output, Project, Tool
from scorecard.text import version_in
from scorecard_packs.go.modules import builds, owner

_PACKAGE = "github.com/go-gremlins/gremlins/cmd/gremlins"
_TOOL = Tool("gremlins", ("gremlins", "--version"), f"go install {_PACKAGE}@latest")
_OWN_THRESHOLDS = (10, 11)
_CHOSEN = "sc-chosen-lines"
_SETTINGS = (".gremlins.yaml", ".gremlins.yml")

# gremlins asks git for a diff, and misreads hunks that have context. It gets one that adds the chosen lines.
_GIT = f"""#!/bin/sh
[ "$*" = "diff --merge-base {_CHOSEN}" ] && exec cat "$SC_CHOSEN_LINES"
PATH={{path}} exec git "$@"
"""
# It times mutants against a first run, which must not come from the cache. It expects exit code 2 from a failed
# build, where `go test` gives 1, and so would count a kill.
_GO = """#!/bin/sh
PATH={path}
[ "$1" = test ] || exec go "$@"
shift
case " $* " in *" -coverprofile "*) exec go test -vet=off -count=1 "$@" ;; esac
said=$(go test -vet=off "$@" 2>&1) && exit 0
case $said in *"[build failed]"* | *"[setup failed]"*) exit 2 ;; esac
exit 1
"""


def find(project: Project) -> Mutator | Missing:
    is_tool = re.search(rf"^\s*(tool\s+)?{re.escape(_PACKAGE)}\s*(//.*)?$", project.text("go.mod"), re.MULTILINE)
    program = project.ask("go", "tool", "-n", "gremlins") if is_tool else "gremlins"
    if program is None or (answer := project.ask(program, "--version")) is None:
        return _TOOL.missing
    return Mutator(_TOOL.name, version_in(answer), partial(_count, program), partial(_run, program))


def _count(program: str, project: Project, lines: Lines) -> Sequence[Job[int]]:
    def read(module: str, _: Output) -> int:
        return sum(one.status == "left" for one in _found(_file(project, module, "dry.json")))

    commands = _commands(program, project, lines, "dry.json", "--dry-run")
    return [Job(command, partial(read, command.cwd)) for command in commands]


def _run(program: str, project: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
    commands = _commands(program, project, lines, "run.json", "--dry-run=false")
    return [Job(command, partial(_read, project, command.cwd)) for command in commands]


def _commands(program: str, project: Project, lines: Lines, report: str, *flags: str) -> Iterator[Command]:
    """One for each module. Without `--integration`, gremlins tests the wrong package for a `package main`."""
    modules = {folder: build.env for build in builds(project) for folder in build.modules}
    for folder in sorted({owner(file, modules) for file in lines}.intersection(modules)):
        own = {
            posixpath.relpath(file, folder): spans for file, spans in lines.items() if owner(file, modules) == folder
        }
        diff = _file(project, folder, "chosen.diff")
        diff.write_bytes(as_added(project.root / folder, own))
        settings = "".join(project.text(f"{folder}/{name}") for name in _SETTINGS)
        defaults = {"coverpkg": "./...", "timeout-coefficient": "10"}
        argv = [program, "unleash", "--integration", f"--diff={_CHOSEN}", f"--output={_file(project, folder, report)}"]
        argv += [f"--{name}={value}" for name, value in defaults.items() if name not in settings]
        env = {**modules[folder], "PATH": _path_with_stand_ins(project), "SC_CHOSEN_LINES": str(diff)}
        yield Command([*argv, *flags], found=_OWN_THRESHOLDS, env=env, cwd=folder)


def _file(project: Project, module: str, name: str) -> Path:
    folder = project.out / "modules" / module
    folder.mkdir(parents=True, exist_ok=True)
    return folder / name


def _path_with_stand_ins(project: Project) -> str:
    folder, path = project.out / "bin", project.env.get("PATH", os.defpath)
    folder.mkdir(exist_ok=True)
    for name, script in (("git", _GIT), ("go", _GO)):
        (folder / name).write_text(script.format(path=shlex.quote(path)))
        (folder / name).chmod(0o700)
    return f"{folder}{os.pathsep}{path}"


def _found(report: Path) -> list[Reported]:
    """With no mutants there is no report."""
    return read_mutants(report) if report.exists() else []


def _read(project: Project, module: str, output: Output) -> list[Reported]:
    """A run that was stopped leaves only its log."""
    mutants = _found(_file(project, module, "run.json"))
    if not mutants:
        logged = {replace(one, status="left"): one for one in map(gremlins.read_log_line, output.lines()) if one}
        mutants = [logged.get(one, one) for one in _found(_file(project, module, "dry.json"))]
    return [replace(one, file=str(project.root / module / one.file)) for one in mutants]

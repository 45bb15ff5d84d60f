"""gremlins, if it is installed or is a `tool` of the module."""

import os
import posixpath
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from scorecard.formats.mutants import gremlins, read_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.pack import Command, Folder, Job, Lines, Missing, Mutator, Output, Project, Tool
from scorecard.text import version_in
from scorecard_packs.go.modules import builds, owner

_PACKAGE = "github.com/go-gremlins/gremlins/cmd/gremlins"
_TOOL = Tool("gremlins", ("gremlins", "--version"), f"go install {_PACKAGE}@latest")
_OWN_THRESHOLDS = (10, 11)
_CHOSEN = "sc-chosen-lines"
_SETTINGS = (".gremlins.yaml", ".gremlins.yml")
_DEFAULTS = {"coverpkg": "./...", "timeout-coefficient": "10"}

# gremlins asks git for a diff, and misreads hunks that have context. It gets one that adds the chosen lines.
_GIT = f"""#!/bin/sh
[ "$*" = "diff --merge-base {_CHOSEN}" ] && exec cat "$SC_CHOSEN_LINES"
PATH={{path}} exec git "$@"
"""
# It times mutants against a first run, which must not come from the cache. It expects exit code 2 from a failed
# build, where `go test` gives 1, and so would count a kill. Tests that the deadline ends must give no verdict.
_GO = """#!/bin/sh
PATH={path}
[ "$1" = test ] || exec go "$@"
shift
case " $* " in *" -coverprofile "*) exec go test -vet=off -count=1 "$@" ;; esac
trap 'exec sleep 60' TERM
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
    return [
        Job(_command(program, module, "dry.json", "--dry-run"), partial(_read_count, module))
        for module in _modules(project, lines)
    ]


def _run(program: str, project: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
    limit = [f"--workers={project.workers}"] if project.workers else []
    return [
        Job(_command(program, module, "run.json", "--dry-run=false", *limit), partial(_read, module))
        for module in _modules(project, lines)
    ]


class _Module(NamedTuple):
    folder: Path
    out: Path
    env: Mapping[str, str]


def _modules(project: Project, lines: Lines) -> Iterator[_Module]:
    folders = {folder: build.env for build in builds(project) for folder in build.modules}
    for number, (folder, env) in enumerate(folders.items()):
        if files := [file for file in lines if owner(file, folders) == folder]:
            out = project.out / str(number)
            if not out.exists():
                _set_apart(project.root / folder, out / "module")
            own = {posixpath.relpath(file, folder): lines[file] for file in files}
            (out / "chosen.diff").write_bytes(_as_added(out / "module", own))
            stand_ins = {"PATH": _path_with_stand_ins(project), "SC_CHOSEN_LINES": str(out / "chosen.diff")}
            yield _Module(project.root / folder, out, {**env, **stand_ins})


def _set_apart(module: Path, copy: Path) -> None:
    """gremlins tries mutants on the module's plain files alone, but checks the tests where it is started.

    If they needed anything else, they would pass there and then kill every mutant.
    """
    shutil.copytree(module, copy, ignore=lambda folder, names: [n for n in names if Path(folder, n).is_symlink()])


def _as_added(root: Path, lines: Lines) -> bytes:
    """A diff that adds exactly these lines. Git's own lacks untracked files, and the rest of a changed function."""
    diff = []
    for file, spans in lines.items():
        text, added = (root / file).read_bytes().split(b"\n"), 0
        end = "\t" if " " in file else ""
        diff.append(os.fsencode(f"diff --git a/{file} b/{file}\n--- a/{file}{end}\n+++ b/{file}{end}\n"))
        for span in spans:
            diff.append(f"@@ -{span.start - 1 - added},0 +{span.start},{len(span)} @@\n".encode())
            diff += [b"+" + line + b"\n" for line in text[span.start - 1 : span.stop - 1]]
            added += len(span)
    return b"".join(diff)


def _command(program: str, module: _Module, report: str, *flags: str) -> Command:
    """Without `--integration`, gremlins tests the wrong package for a `package main`."""
    settings = "".join(map(Folder(module.folder, ()).text, _SETTINGS))
    defaults = [f"--{name}={value}" for name, value in _DEFAULTS.items() if name not in settings]
    argv = [program, "unleash", "--integration", f"--diff={_CHOSEN}", f"--output={module.out / report}", *flags]
    return Command([*argv, *defaults], found=_OWN_THRESHOLDS, env=module.env, cwd=str(module.out / "module"))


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


def _read_count(module: _Module, _: Output) -> int:
    return sum(one.status == "left" for one in _found(module.out / "dry.json"))


def _read(module: _Module, output: Output) -> list[Reported]:
    """A run that was stopped leaves only its log."""
    mutants = _found(module.out / "run.json")
    if not mutants:
        logged = {replace(one, status="left"): one for one in map(gremlins.read_log_line, output.lines()) if one}
        mutants = [logged.get(one, one) for one in _found(module.out / "dry.json")]
    return [replace(one, file=str(module.folder / one.file)) for one in mutants]

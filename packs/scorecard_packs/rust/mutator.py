"""cargo-mutants, if it is installed."""

import glob
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from scorecard.formats.mutants import KIND, cargo_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.formats.source import open_report
from scorecard.pack import Command, Job, Lines, Missing, Mutator, Output, Project, Tool
from scorecard.text import version_in
from scorecard_packs.rust.cargo import Workspace, query

_TOOL = Tool("cargo-mutants", query("cargo", "mutants", "--version"), "cargo install --locked cargo-mutants")
_MISSED, _TIMED_OUT = 2, 3


def find(project: Project) -> Mutator | Missing:
    answer = project.ask(*_TOOL.probe)
    return _TOOL.missing if answer is None else Mutator(_TOOL.name, version_in(answer), _count, _run)


def _count(project: Project, lines: Lines) -> Sequence[Job[int]]:
    def read(output: Output) -> int:
        return len(_listed(output.stdout)) if output.stdout.stat().st_size else 0

    return [Job(_command(project, lines, "--list", "--json"), read)]


def _run(project: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
    workspace = Workspace.of(project)
    settings = project.toml(str(workspace.root / ".cargo/mutants.toml"))
    # By default only the mutated package's tests run, but sc credits a crate with those of its neighbours.
    chosen = settings.keys() & {"test_workspace", "test_package"} or workspace.root != workspace.project_root
    flags = ["--in-place", f"--output={project.out}", *([] if chosen else ["--test-workspace=true"])]
    return [Job(_command(project, lines, *flags), partial(_read, project.out / "mutants.out", workspace.root))]


def _command(project: Project, lines: Lines, *flags: str) -> Command:
    """Lines are chosen by the mutants' names, which start with their place. Debian's build has no `--in-diff`."""
    workspace = Workspace.of(project)
    argv = ["cargo", "mutants", "--workspace", "--no-shuffle", *flags]
    for file, spans in lines.items():
        path = (workspace.project_root / file).relative_to(workspace.root).as_posix()
        numbers = "|".join(str(line) for span in spans for line in span)
        argv += [f"--file={glob.escape(path)}", f"--re=^{re.escape(path)}:({numbers}):"]
    one_at_a_time = ["env", "-u", "CARGO_MUTANTS_JOBS"] if "CARGO_MUTANTS_JOBS" in project.env else []
    return Command([*one_at_a_time, *argv], found=(_MISSED, _TIMED_OUT), env={"RUSTUP_AUTO_INSTALL": "0"})


def _listed(path: Path) -> list[Reported]:
    with open_report(path, KIND) as source:
        return cargo_mutants.read_list(msgspec.json.decode(source.utf8()))


def _read(folder: Path, root: Path, output: Output) -> list[Reported]:
    """It tries the mutants in the order of its list, and leaves no folder if there are none."""
    if output.exit_code == 0 and not folder.exists():
        return []
    with open_report(folder / "outcomes.json", KIND) as source:
        tried = list(filter(None, cargo_mutants.read_so_far(msgspec.json.decode(source.utf8()))))
    left = _listed(folder / "mutants.json")[len(tried) :]
    return [replace(one, file=str(root / one.file)) for one in (*tried, *left)]

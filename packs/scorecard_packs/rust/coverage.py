"""Runs `cargo test` in the environment of `cargo llvm-cov show-env`, and exports what it measured.

Plain `cargo llvm-cov` skips doctests, and must rebuild the workspace on every run because it reads whatever binaries
and profiles lie in its folder. Here the profiles go to a fresh folder and only this build's binaries are read.
"""

import re
import shlex
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from scorecard.formats.coverage import read_coverage
from scorecard.pack import Command, Install, Missing, Output, Project, Reading, Step, Tool, argument_file
from scorecard_packs.rust import llvm, messages
from scorecard_packs.rust.cargo import CARGO, Workspace, query
from scorecard_packs.rust.unmeasured import unmeasured

_LLVM_COV = Tool("cargo-llvm-cov", query("cargo", "llvm-cov", "--version"), "cargo install cargo-llvm-cov --locked")
_SETTING = re.compile(r"^([A-Z_]+)=(.*)", re.MULTILINE)
_NOT_OURS = r"^/rustc/|/\.cargo/(registry|git)/|/lib/rustlib/"


def step(project: Project, workspace: Workspace, test: Command) -> Step | Missing:
    if project.ask(*_LLVM_COV.probe) is None:
        return _LLVM_COV.missing
    tools = llvm.find(project)
    if isinstance(tools, Missing):
        return tools
    # Unless it is told where LLVM is, it insists on rustup's.
    found = (f"LLVM_PROFDATA={tools[0]}", f"LLVM_COV={tools[1]}", "CARGO_LLVM_COV_SETUP=no")
    settings = project.ask(*query(*found, "cargo", "llvm-cov", "show-env"))
    if settings is None:
        return Missing("`cargo llvm-cov show-env` failed", "Run it to see why; cargo-llvm-cov may need an update.")
    run = _Measurement(project, workspace, test)
    env = {**test.env, **_environment(settings, workspace, run.profiles)}
    return Step(
        [CARGO, _LLVM_COV],
        [*_forget_macros(workspace, env), replace(test, env=env, read=run.read_tests)],
        collect=[partial(run.export, *tools)],
    )


def installs(project: Project) -> list[Install]:
    return [*project.to_install(_LLVM_COV), *llvm.installs(project)]


def _environment(settings: str, workspace: Workspace, profiles: Path) -> dict[str, str]:
    # A folder of its own keeps instrumented code out of the user's builds, and lets `cargo check` run meanwhile.
    target = str(workspace.target / "llvm-cov-target")
    return {name: "".join(shlex.split(value)) for name, value in _SETTING.findall(settings)} | {
        "CARGO_TARGET_DIR": target,
        "CARGO_BUILD_BUILD_DIR": target,
        "LLVM_PROFILE_FILE": str(profiles / "%p-%m.profraw"),
    }


def _forget_macros(workspace: Workspace, env: dict[str, str]) -> list[Command]:
    """A procedural macro runs inside the compiler, so it is covered only in a run that rebuilds its users."""
    macros = [
        f"--package={package.name}"
        for package in workspace.packages
        if any("proc-macro" in target.kind for target in package.targets)
    ]
    if not macros or not Path(env["CARGO_TARGET_DIR"]).is_dir():
        return []
    clean = ["cargo", "clean", *macros, *workspace.locked]
    return [Command(clean, lambda output: messages.read(workspace, output).reading(), env=env, prepares=True)]


@dataclass
class _Measurement:
    project: Project
    workspace: Workspace
    test: Command
    build: messages.Build | None = None

    @property
    def profiles(self) -> Path:
        return self.project.out / "profiles"

    def read_tests(self, output: Output) -> Reading:
        self.build = messages.read(self.workspace, output)
        return self.test.read(output)

    def export(self, profdata: str, cov: str) -> list[Command] | Missing:
        if not (self.build and self.build.succeeded):
            return Missing("the tests did not compile", "Correct them.")
        merged = self.project.out / "merged.profdata"
        objects = argument_file(self.project.out / "objects", (f"-object={file}" for file in _binaries(self.build)))
        # A test that kills a child leaves a torn profile, which must not cost the others.
        merge = [profdata, "merge", "-sparse", "-failure-mode=all", str(self.profiles), "-o", str(merged)]
        export = [cov, "export", "-format=lcov", f"-instr-profile={merged}", f"-ignore-filename-regex={_NOT_OURS}"]
        return [
            Command(merge, prepares=True),
            Command([*export, objects], partial(_read_export, self.project, self.build)),
        ]


def _binaries(build: messages.Build) -> list[str]:
    """Programs, and the shared libraries that procedural macros are."""
    return [
        file
        for artifact in build.artifacts
        for file in artifact.filenames
        if file == artifact.executable or file.endswith((".so", ".dylib"))
    ]


def _read_export(project: Project, build: messages.Build, output: Output) -> Reading:
    if output.exit_code != 0:
        return Reading()
    measured = []
    for record in read_coverage(output.stdout):
        if file := build.workspace.file(record.path):
            record.path = file
            measured.append(record)
    absent = sorted(set(project.scored).difference(record.path for record in measured))
    return Reading(coverage=[*measured, *unmeasured(project, build, absent)])

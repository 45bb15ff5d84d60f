"""Accounts for the source files that LLVM's report leaves out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from scorecard.formats.records import FileCoverage
from scorecard.pack import Project
from scorecard.text import decode
from scorecard_packs.rust.cargo import Package, Workspace
from scorecard_packs.rust.messages import Build, Event

_WORD = re.compile(r"(?:\\ |\S)+")


def unmeasured(project: Project, build: Build, files: Sequence[str]) -> Iterator[FileCoverage]:
    """A file that the compiler never opened is compiled out. Nothing is said of crates outside the workspace."""
    workspace = build.workspace
    compiled = set(map(workspace.file, _inputs(build.artifacts)))
    linked = set(map(workspace.file, _inputs(artifact for artifact in build.artifacts if artifact.executable)))
    manifests = set(project.matching("Cargo.toml", "*/Cargo.toml"))
    members = {workspace.file(package.manifest_path): package for package in workspace.packages}
    for file in files:
        if file in linked:  # LLVM saw it, and `cfg` had left it no function.
            yield FileCoverage(path=file)
        elif package := members.get(_manifest(file, manifests)):
            left_out = file not in compiled and _wholly_built(package, workspace, compiled)
            yield FileCoverage(path=file, state="not_built" if left_out else "unloaded")


def _manifest(file: str, manifests: set[str]) -> str:
    around = (str(folder / "Cargo.toml") for folder in PurePosixPath(file).parents)
    return next((manifest for manifest in around if manifest in manifests), "")


def _wholly_built(package: Package, workspace: Workspace, compiled: set[str | None]) -> bool:
    """`cargo test` may skip a target with `test = false`, whose files are then untested rather than compiled out."""
    wanted = (target for target in package.targets if target.ships and not target.required_features)
    return all(workspace.file(target.src_path) in compiled for target in wanted)


def _inputs(artifacts: Iterable[Event]) -> Iterator[str]:
    """The inputs that rustc lists in a Makefile rule beside each artifact."""
    outputs = {Path(name) for artifact in artifacts for name in artifact.filenames}
    for output in outputs:
        stem = output.stem.removeprefix("lib") if output.suffix else output.name
        rules = output.with_name(f"{stem}.d")
        if rules.is_file():
            inputs = decode(rules.read_bytes()).partition("\n")[0].partition(": ")[2]
            yield from (word.replace("\\ ", " ") for word in _WORD.findall(inputs))

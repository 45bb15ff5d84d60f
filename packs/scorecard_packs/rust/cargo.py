"""A project's Cargo workspace, and how `cargo` is run on it."""

import os.path
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from scorecard.pack import Command, Project, Reader, Tool

CARGO_FAILED = 101


def query(*argv: str) -> tuple[str, ...]:
    """A question for a toolchain that rustup must not answer by installing one."""
    return ("/usr/bin/env", "RUSTUP_AUTO_INSTALL=0", *argv)


CARGO = Tool("cargo", query("cargo", "--version"), "rustup toolchain install (for rustup, see https://rustup.rs)")


class Target(msgspec.Struct, frozen=True):
    kind: list[str]
    src_path: str
    required_features: list[str] = msgspec.field(default=[], name="required-features")

    @property
    def ships(self) -> bool:
        return not {"test", "bench", "example", "custom-build"}.intersection(self.kind)


class Package(msgspec.Struct, frozen=True):
    name: str
    version: str
    manifest_path: str
    targets: list[Target]


class _Metadata(msgspec.Struct, frozen=True):
    workspace_root: str
    target_directory: str
    packages: list[Package]


@dataclass(frozen=True)
class Workspace:
    project_root: Path
    root: Path
    """Where Cargo.lock is, and where rustc's relative paths start. It is above the project if that is a member."""
    target: Path
    packages: Sequence[Package]
    """The members inside the project. There are none if Cargo cannot read the manifest; its commands then say why."""

    @classmethod
    def of(cls, project: Project) -> "Workspace":
        here = project.root.resolve()
        answer = project.ask(*query("cargo", "metadata", "--no-deps", "--format-version=1")) or ""
        document = next((line for line in answer.splitlines() if line.startswith("{")), None)
        if document is None:
            return cls(here, here, here / "target", [])
        metadata = msgspec.json.decode(document, type=_Metadata)
        inside = [package for package in metadata.packages if Path(package.manifest_path).is_relative_to(here)]
        root = Path(metadata.workspace_root)
        return cls(here, root, Path(metadata.target_directory), metadata.packages if root == here else inside)

    @property
    def locked(self) -> list[str]:
        """The flag that keeps Cargo from rewriting a lock file."""
        return ["--locked"] if (self.root / "Cargo.lock").exists() else []

    def command(self, *args: str, read: Reader) -> Command:
        members = [f"--package={package.name}@{package.version}" for package in self.packages]
        selection = ["--workspace"] if self.root == self.project_root else members
        argv = ["cargo", *args, *selection, *self.locked, "--message-format=json"]
        env = {"RUSTUP_AUTO_INSTALL": "0", "CARGO_TERM_COLOR": "never", "CARGO_TERM_QUIET": "false"}
        return Command(argv, read, found=(CARGO_FAILED,), env=env)

    def file(self, path: str) -> str | None:
        """A path that rustc printed, from the project's root; None if it is not the project's own."""
        absolute = Path(os.path.normpath(self.root / path))
        if not absolute.is_relative_to(self.project_root) or absolute.is_relative_to(self.target):
            return None
        return None if path.startswith("<") else absolute.relative_to(self.project_root).as_posix()

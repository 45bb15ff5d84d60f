"""Which Python runs the project. Nothing here creates or syncs an environment."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from scorecard.pack import Project, Tool


class Interpreter(Struct, frozen=True):
    program: str
    environment: Path | None = None
    """The virtual or Conda environment that it belongs to."""

    @property
    def tool(self) -> Tool:
        return Tool("python", (self.program, "--version"), "install Python 3, then: python3 -m venv .venv")

    def version(self, project: Project) -> tuple[int, ...]:
        """Major and minor, or () if it does not run here."""
        found = re.search(r"(\d+)\.(\d+)", project.ask(*self.tool.probe) or "")
        return tuple(map(int, found.groups())) if found else ()

    def activation(self, project: Project) -> dict[str, str]:
        """The variables through which tests find the environment's own programs."""
        if self.environment is None:
            return {}
        return {"PATH": os.pathsep.join([str(self.environment / "bin"), project.env.get("PATH", os.defpath)])}


def find_interpreter(project: Project) -> Interpreter:
    for environment in _environments(project):
        if (program := environment / "bin" / "python").exists():
            return Interpreter(str(program), environment)
    return Interpreter("python3")


def enclosing_folders(project: Project) -> list[Path]:
    """The project's folder, then those above it in the same repository."""
    folders = [project.root, *project.root.parents]
    top = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    return folders[: top + 1]


def _environments(project: Project) -> Iterator[Path]:
    yield project.root / ".venv"
    yield project.root / "venv"
    yield from _active(project)
    for folder in enclosing_folders(project):
        if (folder / "uv.lock").exists():
            yield folder / project.env.get("UV_PROJECT_ENVIRONMENT", ".venv")
    yield from _managed(project)
    for folder in enclosing_folders(project)[1:]:
        yield from (folder / ".venv", folder / "venv")


def _active(project: Project) -> Iterator[Path]:
    if active := project.env.get("VIRTUAL_ENV"):
        yield Path(active)
    # Conda activates "base" in every shell, so it says nothing about this project.
    if (conda := project.env.get("CONDA_PREFIX")) and project.env.get("CONDA_DEFAULT_ENV") != "base":
        yield Path(conda)


def uses_poetry(project: Project) -> bool:
    return project.has("poetry.lock") or "[tool.poetry" in project.text("pyproject.toml")


def _managed(project: Project) -> Iterator[Path]:
    """Poetry and Pipenv keep their environments outside the project."""
    if uses_poetry(project) and (folder := project.ask("poetry", "env", "info", "--path")):
        yield Path(folder.strip())
    if project.has("Pipfile") and (folder := project.ask("pipenv", "--quiet", "--venv")):
        yield Path(folder.strip())

"""Scripts that run inside the project's interpreter. Each stands alone, and works on Python 3.8 and later."""

import shutil
from pathlib import Path

from scorecard.pack import Project


def install_helper(project: Project, name: str) -> str:
    """Copies a script to the stage's folder, which a container can see too, and returns its path."""
    folder = project.out / "helpers"
    folder.mkdir(exist_ok=True)
    return str(shutil.copyfile(Path(__file__).with_name(name), folder / name))

"""What mutation testing needs: tests that import the scratch copy, and the fast path for pytest."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec

from scorecard.pack import Command, Project
from scorecard_packs.python import helpers
from scorecard_packs.python.interpreter import find_interpreter
from scorecard_packs.python.layout import import_roots
from scorecard_packs.python.runners import choose_runner
from scorecard_packs.python.suite import pytest_command, suite_environment


def isolation(project: Project) -> dict[str, str]:
    """PYTHONPATH comes before an editable install, which points at the original."""
    path = [*(str(project.root / root) for root in import_roots(project)), project.env.get("PYTHONPATH", "")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, path))}


def mutant_server(project: Project) -> Command | None:
    python = find_interpreter(project)
    if choose_runner(project, python) != "pytest":
        return None
    shutil.copytree(Path(helpers.__file__).with_name("sc_mutants"), project.out / "helpers/sc_mutants")
    (project.out / "files.json").write_bytes(msgspec.json.encode(project.scored))
    _, suite = pytest_command(project, python)
    options = ["-p", "sc_mutants.plugin", "--assert=plain", f"--basetemp={project.out}/tmp"]
    return replace(suite, argv=[*suite.argv, *options], env={**suite_environment(project, python), **suite.env})

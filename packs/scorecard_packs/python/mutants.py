"""What mutation testing needs: tests that import the scratch copy, and the fast path."""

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
from scorecard_packs.python.suite import suite_command


def isolation(project: Project) -> dict[str, str]:
    """PYTHONPATH comes before an editable install, which points at the original."""
    roots = dict.fromkeys([*import_roots(project), *_editable_roots(project)])
    path = [*(str(project.root / root) for root in roots), project.env.get("PYTHONPATH", "")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, path))}


def _editable_roots(project: Project) -> list[str]:
    """The folders of the original's code that `.pth` files put on the interpreter's path."""
    listed = project.ask(find_interpreter(project).program, "-BEc", "import sys; print(*sys.path, sep='\\n')") or ""
    folders = [os.path.realpath(line) for line in listed.splitlines() if os.path.isabs(line)]
    roots = [os.path.relpath(folder, project.original or project.root) for folder in folders]
    return [root for root in roots if root == "." or any(file.startswith(f"{root}/") for file in project.sources)]


def mutant_server(project: Project) -> Command | None:
    python = find_interpreter(project)
    if (runner := choose_runner(project, python)) is None:
        return None
    _, suite = suite_command(project, python, runner)
    shutil.copytree(Path(helpers.__file__).with_name("sc_mutants"), project.out / "helpers/sc_mutants")
    paths = {file: os.path.realpath(project.root / file) for file in project.scored}
    (project.out / "files.json").write_bytes(msgspec.json.encode(paths))
    if runner != "pytest":
        return replace(suite, env={**suite.env, "SC_SERVE_MUTANTS": "1"})
    options = ["-p", "sc_mutants.plugin", "--assert=plain", f"--basetemp={project.out}/tmp"]
    return replace(suite, argv=[*suite.argv, *options])

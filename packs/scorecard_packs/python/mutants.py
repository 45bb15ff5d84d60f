"""What mutation testing needs: tests that import the scratch copy, and the fast path for pytest."""

import os
from dataclasses import replace

import msgspec

from scorecard.pack import Command, Project, Step
from scorecard_packs.python.helpers import install_helper
from scorecard_packs.python.interpreter import find_interpreter
from scorecard_packs.python.layout import import_roots
from scorecard_packs.python.runners import choose_runner
from scorecard_packs.python.suite import plan_tests


def isolation(project: Project) -> dict[str, str]:
    """PYTHONPATH comes before an editable install, which points at the original."""
    path = [*(str(project.root / root) for root in import_roots(project)), project.env.get("PYTHONPATH", "")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, path))}


def mutant_server(project: Project) -> Command | None:
    if choose_runner(project, find_interpreter(project)) != "pytest":
        return None
    for helper in ("sc_mutants.py", "sc_forks.py", "sc_swap.py", "sc_trace.py"):
        install_helper(project, helper)
    (project.out / "files.json").write_bytes(msgspec.json.encode(project.scored))
    suite = suite_command(project)
    options = ["-p", "sc_mutants", "--assert=plain", f"--basetemp={project.out}/tmp"]
    return replace(suite, argv=[*suite.argv, *options])

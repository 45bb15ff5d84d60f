"""Python: the project's own interpreter, pytest, Django's runner or unittest under coverage.py, and Ruff."""

from scorecard.pack import Pack, deferred
from scorecard_packs.python.checks import plan_compile, plan_lint
from scorecard_packs.python.members import members
from scorecard_packs.python.suite import plan_tests

PACK = Pack(
    "python",
    languages=("python",),
    markers=("pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "Pipfile"),
    members=members,
    compile=plan_compile,
    tests=plan_tests,
    lint=plan_lint,
    isolation=deferred("scorecard_packs.python.mutants:isolation"),
    mutant_server=deferred("scorecard_packs.python.mutants:mutant_server"),
    imports=deferred("scorecard_packs.python.imports:PythonImports"),
    locate=deferred("scorecard_packs.python.locate:PythonLocator"),
)

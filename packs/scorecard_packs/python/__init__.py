"""Python: the project's own interpreter, pytest, Django's runner or unittest under coverage.py, and Ruff."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "python",
    languages=("python",),
    markers=("pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "Pipfile"),
    members=deferred("scorecard_packs.python.members:members"),
    compile=deferred("scorecard_packs.python.checks:plan_compile"),
    tests=deferred("scorecard_packs.python.suite:plan_tests"),
    lint=deferred("scorecard_packs.python.checks:plan_lint"),
    isolation=deferred("scorecard_packs.python.mutants:isolation"),
    mutant_server=deferred("scorecard_packs.python.mutants:mutant_server"),
    imports=deferred("scorecard_packs.python.imports:PythonImports"),
    locate=deferred("scorecard_packs.python.locate:PythonLocator"),
)

"""`sc analyze` against the same pytest suite under coverage.py alone. The target is 1.1x + 0.5 s.

Usage: analyze.py FOLDER [PACKAGE_FOLDER]

If FOLDER does not exist, a package of 500 modules with a test file for each is made there.
Its interpreter needs pytest and coverage.py.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import command, side_by_side

MODULES = 500
FUNCTION = '''
def step_{n}(items, limit):
    """Adds up the items that are under the limit."""
    total = 0
    for item in items:
        if item < limit:
            total += item
        elif item == limit:
            total += {n}
    return total

'''
TEST = """
from big import module_{n} as module


def test_steps():
    for n in range(10):
        assert getattr(module, f"step_{{n}}")([1, 2, 3], 2) == 1 + n
"""


def generate(folder):
    files = {"pyproject.toml": '[project]\nname = "big"\nversion = "1"\n', ".gitignore": "__pycache__/\n"}
    files["src/big/__init__.py"] = ""
    for n in range(MODULES):
        files[f"src/big/module_{n}.py"] = "".join(FUNCTION.format(n=step) for step in range(10))
        files[f"tests/test_{n}.py"] = TEST.format(n=n)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    subprocess.run(["git", "init", "-q", folder], check=True)


def main(folder, package="src"):
    folder = Path(folder).resolve()
    if not folder.exists():
        generate(folder)
    own = folder / ".venv/bin/python"
    python = own if own.exists() else sys.executable
    command(python, "-c", "import coverage, pytest")()  # A missing tool exits 1, just as failing tests do.
    sc = command(Path(sys.executable).with_name("sc"), "analyze", cwd=folder, env=_environment(), ok=(0, 1))

    def first_run():
        shutil.rmtree(folder / ".sc", ignore_errors=True)
        sc()

    with tempfile.TemporaryDirectory() as scratch:
        env = _environment(PYTHONPATH=str(folder / "src"), COVERAGE_FILE=f"{scratch}/data")
        argv = [python, "-m", "coverage", "run", f"--source={package}", "-m", "pytest", "-o", f"cache_dir={scratch}"]
        alone = command(*argv, cwd=folder, env=env, ok=(0, 1))
        timings = side_by_side({"coverage run": alone, "sc analyze, no cache": first_run, "sc analyze": sc}, rounds=3)
    print(f"{'target':<32} {1.1 * timings['coverage run'].wall + 0.5:7.3f} s wall")


def _environment(**extra):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return env | {"VIRTUAL_ENV": sys.prefix, "CI": "true"} | extra


if __name__ == "__main__":
    main(*sys.argv[1:])

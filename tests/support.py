"""Build small repositories, run `sc` on them and read its scorecard."""

import json
import os
import random
import re
import shutil
import string
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parent.parent
FIXTURES = Path(__file__).parent / "fixtures"
BIN = Path(sys.executable).parent
PYPROJECT = '[project]\nname = "demo"\nversion = "1"\ndependencies = []\n'
STATIC = ("--skip", "compile,tests,coverage,lint")
_NOT_INHERITED = (
    "GIT_DIR", "GIT_INDEX", "GIT_WORK", "GITHUB_", "CI", "PYTEST_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE",
    "VIRTUAL_ENV", "CLAUDE", "SC_", "NO_COLOR", "CLICOLOR", "FORCE_COLOR", "DOCKER_", "XDG_CONFIG_HOME",
)  # fmt: skip


def unavailable(reason):
    """Skips the test, or fails it in CI, where every toolchain must be present."""
    (pytest.fail if os.environ.get("SC_REQUIRE_TOOLS") else pytest.skip)(reason)


def require(*tools):
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        unavailable(f"not installed: {', '.join(missing)}")


def environment(**extra):
    """Keeps `sc` away from the developer's own settings and container engine."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    env["PATH"] = f"{BIN}{os.pathsep}{env['PATH']}"
    env["SC_DEBUG"] = "1"
    env["XDG_CONFIG_HOME"] = f"{os.devnull}/none"  # a folder that no tool can create, as Go would
    env["DOCKER_HOST"] = f"unix://{FIXTURES}/no-engine.sock"
    for role in ("AUTHOR", "COMMITTER"):
        env |= {f"GIT_{role}_NAME": "t", f"GIT_{role}_EMAIL": "t@example.invalid"}
    return env | {name: str(value) for name, value in extra.items()}


def token(prefix="gh" + "p_", length=36, seed=1, alphabet=string.ascii_letters + string.digits):
    """A made-up credential, assembled here so that no file holds one."""
    return prefix + "".join(random.Random(seed).choices(alphabet, k=length))


def py_function(name, cc):
    """2*cc-1 body lines. Calling it with -1 runs cc of them; with every x in range(-1, cc), all."""
    branches = "".join(f"    if x == {i}:\n        return {i + 10}\n" for i in range(cc - 1))
    return f"def {name}(x):\n{branches}    return -1\n\n\n"


def braces_function(head, cc, x="x"):
    """The same shape for the C family, PHP, Go and Rust."""
    branches = "".join(f"    if ({x} == {i}) {{\n        return {i + 10};\n    }}\n" for i in range(cc - 1))
    return f"{head} {{\n{branches}    return -1;\n}}\n"


def py_test(module, name, cc):
    """A test that covers and checks all of `py_function(name, cc)`."""
    expected = [-1, *range(10, cc + 9)]
    return (
        f"from {module} import {name} as subject\n\n\ndef test_{name}():\n"
        f"    assert [subject(x) for x in range(-1, {cc - 1})] == {expected}\n"
    )


def py_project(extra=""):
    """A passing project in the src layout, with `extra` appended to its one module."""
    return {
        "pyproject.toml": PYPROJECT,
        "src/demo/__init__.py": "",
        "src/demo/core.py": py_function("tested", 8) + extra,
        "tests/test_core.py": py_test("demo.core", "tested", 8),
    }


def last_name(symbol):
    return re.split(r"\.|::", symbol)[-1]


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.1)
    return False


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def card(self):
        assert self.out.strip(), f"exit {self.code} with no report: {self.err}"
        return json.loads(self.out)

    @property
    def rows(self):
        return self.card["crap"]["worst"]

    @property
    def names(self):
        return sorted(last_name(row["symbol"]) for row in self.rows)

    def row(self, name, file=None):
        (row,) = [r for r in self.rows if last_name(r["symbol"]) == name and file in (None, r["file"])]
        return row

    def gate(self, name):
        (gate,) = [g for g in self.card["gates"] if g["id"] == name]
        return gate

    def status(self, *gates):
        return [self.gate(name)["status"] for name in gates]

    def found(self, prefix):
        return [f for f in self.card["findings"] if f["rule"].startswith(prefix)]

    def places(self, prefix):
        return sorted({(f["file"], f["span"]["start_line"]) for f in self.found(prefix)})


class Tree:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.path / name).read_text()

    def git(self, *args):
        done = subprocess.run(["git", *args], cwd=self.path, env=environment(), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, files=None):
        if not (self.path / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change")
        return self

    def branch(self, files=None):
        self.git("checkout", "-q", "-b", "feature")
        return self.commit(files)

    def sc(self, *args, stdin="", cwd=".", **env):
        done = subprocess.run(
            [BIN / "sc", *map(str, args)],
            cwd=self.path / cwd,
            env=environment(**env),
            input=stdin,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    def analyze(self, *args, **kwargs):
        return self.sc("analyze", "--top", "0", *args, **kwargs)


def lcov(path, hits):
    return f"SF:{path}\n" + "".join(f"DA:{line},{n}\n" for line, n in hits.items()) + "end_of_record\n"


def commands(extra="", **lines):
    """Settings for the `command` pack, which needs no toolchain and so makes for quick tests."""
    table = "".join(f"{key} = {json.dumps(line)}\n" for key, line in lines.items())
    return {"analyzer.toml": f'pack = "command"\n[commands]\n{table}{extra}'}

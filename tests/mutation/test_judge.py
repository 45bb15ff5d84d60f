"""The fast path's choice of tests, on a suite of plain functions."""

import ast
import builtins

import pytest

from scorecard_packs.python.helpers.sc_mutants.judge import Judge
from scorecard_packs.python.helpers.sc_mutants.probes import Tracer, compile_probed

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

SOURCE = '''class Cart:
    def total(self, a):
        """Kept as the docstring."""
        if a > 1: return 5
        return 0

    def unused(self):
        return 1


def adder(a):
    def add(b):
        return a + b

    return add


def early():
    return 2


early()
add = adder(1)
'''


class Functions:
    def __init__(self, tests):
        self.tests = tests
        self.files = [f"test_{number}.py" for number in range(len(tests))]

    def passes(self, test, following, shared):
        return self.tests[test]()

    def tear_down(self):
        pass

    def forget_output(self):
        pass


class ScriptedReruns:
    """Ends each run of the mutant as `endings` says, by the files that it is given."""

    def __init__(self, endings, is_sound):
        self.endings, self.is_sound = endings, is_sound

    def run(self, *files):
        return self.endings["one file" if files else "all"]

    def passes_unchanged(self, module, *files):
        return self.is_sound


@pytest.fixture
def surveyed(tmp_path, monkeypatch):
    file, app = tmp_path.resolve() / "app.py", {}
    file.write_text(SOURCE)
    tracer = Tracer([str(file)])
    monkeypatch.setattr(builtins, "__sc_ran__", tracer.lines.add, raising=False)
    exec(compile_probed(ast.parse(SOURCE), str(file)), app)
    tests = [lambda: app["Cart"]().total(2) == 5, lambda: app["add"](1) == 2, lambda: app["early"]() == 2]
    judge = Judge(Functions(tests), tracer)
    assert judge.survey()
    assert app["Cart"].total.__doc__ == "Kept as the docstring."
    return judge, file


@pytest.mark.parametrize(
    ("one_file", "whole", "is_sound", "verdict"),
    [
        ("failed", None, True, "killed"),
        ("passed", "failed", True, "killed"),
        ("passed", "passed", True, "survived"),
        ("failed", "failed", False, "unknown"),
    ],
)
def test_a_rerun_kills_only_if_it_passes_without_the_mutant(surveyed, one_file, whole, is_sound, verdict):
    judge, file = surveyed
    reruns = ScriptedReruns({"one file": one_file, "all": whole}, is_sound)
    assert judge.by_rerun(reruns, judge.modules[str(file)], 19) == verdict


@pytest.mark.parametrize(
    ("line", "before", "after", "verdict"),
    [
        (4, "a > 1", "a <= 1", "killed"),
        (4, "a > 1", "a >= 1", "survived"),
        (4, "a > 1", "a > > 1", "unviable"),
        (4, "return 5", "__import__('os')._exit(0)", "unknown"),
        (8, "return 1", "return 0", "unknown"),
        (13, "a + b", "None", "killed"),
        (19, "return 2", "return 0", "unknown"),
    ],
)
def test_verdicts(surveyed, line, before, after, verdict):
    judge, file = surveyed
    file.write_text(SOURCE.replace(before, after))
    assert judge.verdict(judge.modules[str(file)], line) == verdict

"""The fast path's choice of tests, on a suite of plain functions."""

import ast
import builtins

import pytest

from scorecard_packs.python.helpers.sc_mutants.judge import Judge
from scorecard_packs.python.helpers.sc_mutants.probes import Tracer, compile_probed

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


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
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
def test_verdicts(tmp_path, monkeypatch, line, before, after, verdict):
    file, app = tmp_path.resolve() / "app.py", {}
    file.write_text(SOURCE)
    tracer = Tracer([str(file)])
    monkeypatch.setattr(builtins, "__sc_ran__", tracer.lines.add, raising=False)
    exec(compile_probed(ast.parse(SOURCE), str(file)), app)
    tests = [lambda: app["Cart"]().total(2) == 5, lambda: app["add"](1) == 2, lambda: app["early"]() == 2]
    judge = Judge(Functions(tests), tracer)
    assert judge.survey()
    assert app["Cart"].total.__doc__ == "Kept as the docstring."
    file.write_text(SOURCE.replace(before, after))
    assert judge.verdict(judge.modules[str(file)], line) == verdict

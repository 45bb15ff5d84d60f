from support import py_function, py_project

TOOLS = []
CLEAN = py_project() | {"src/demo/second.py": "LIMIT = 1\n"}
BROKEN = {"src/demo/second.py": "LIMIT = 1\ndef broken(:\n"}
BROKEN_LINE = 2
FAILING = {"tests/test_bad.py": "def test_sum():\n    assert 1 + 1 == 3\n"}
RISKY = {"src/demo/second.py": py_function("untested", 7)}

import json
import re

from mcp_support import connect
from support import py_function, py_project, token


def test_the_cli_the_stop_hook_and_mcp_agree_on_a_change(tree):
    def hook(name):
        event = {"hook_event_name": name, "session_id": "s", "cwd": str(tree.path), "source": "startup"}
        return tree.sc("hook", stdin=json.dumps(event), SC_STRICTNESS="strict")

    tree.commit(py_project(py_function("legacy", 12)) | {"ruff.toml": 'lint.select = ["F"]\n'})
    hook("SessionStart")
    tree.write(
        {
            "src/demo/new.py": f"import os\n\nKEY = '{token()}'\n\n\n{py_function('fresh', 12)}",
            "tests/test_new.py": "def test_sum():\n    assert sum([1, 1]) == 3\n",
        }
    )
    by_cli = tree.analyze("--diff", "HEAD").card
    with connect(tree.path) as agent:
        by_mcp = agent.call("analyze_diff", base="HEAD")
    by_hook = hook("Stop")

    expected = {(f["rule"], f["file"], f["span"]["start_line"]) for f in by_cli["findings"]}
    assert {rule for rule, *_ in expected} == {
        "crap.over_threshold",
        "lint.failed",
        "secrets.github_token",
        "test.failed",
    }
    assert (by_cli["verdict"], by_mcp["verdict"], by_hook.code) == ("fail", "fail", 2)
    assert {f["id"] for f in by_mcp["findings"]} == {f["id"] for f in by_cli["findings"]}
    assert {(f["rule"], f["file"], f["line"]) for f in by_mcp["findings"]} == expected
    listed = re.findall(r"(?m)^- (\S+):(\d+) \[?([\w.]+)", by_hook.err)
    assert {(rule, file, int(line)) for file, line, rule in listed} == expected, by_hook.err

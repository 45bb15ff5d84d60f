from support import commands, py_function


def test_full_runs_are_recorded_and_compared(tree):
    assert "No run" in tree.sc("trend", "--format", "pretty").out
    tree.commit(commands() | {"a.py": py_function("f", 2)}).analyze()
    out = tree.write({"a.py": py_function("f", 7)}).sc("analyze", "--format", "pretty").out
    assert "1 new finding, worst CRAP 6 → 56" in out
    assert "since the last run" not in tree.sc("analyze", "--diff", "--format", "pretty").out
    assert [(run["verdict"], run["crap_max"]) for run in tree.sc("trend").card["runs"]] == [("pass", 6), ("fail", 56)]
    assert "▁█  6 → 56" in tree.sc("trend", "--format", "pretty").out


def test_a_moved_history_keeps_its_lines_around_a_torn_one(tree):
    tree.write(commands('[history]\npath = "ci/history.jsonl"\n')).analyze()
    tree.write({"ci/history.jsonl": tree.read("ci/history.jsonl") + '{"version":1,"ti'}).analyze()
    assert len(tree.sc("trend").card["runs"]) == 2
    run = tree.write({"ci/history.jsonl": '{"version": 2}\n'}).sc("trend")
    assert (run.code, "Upgrade sc" in run.err) == (2, True)

from support import commands, lcov, py_function, token

HALF_HIT = lcov("a.py", {line: int(line % 2 == 0) for line in range(2, 21)})


def test_a_function_shows_its_decisions_its_gaps_and_the_least_that_passes(tree):
    source = py_function("risky", 10).replace("-1", f"'{token()}'")
    tree.write({"a.py": source, "r.info": HALF_HIT, "analyzer.toml": "[gates]\ncrap_threshold = 15\n"})
    (finding,) = tree.sc("check", "r.info").found("crap.")
    out = tree.sc("explain", finding["id"][:6]).out
    assert all(
        words in out
        for words in ("1 + 9 decisions", "+1 if", "✗  3 │", "Cover 3 more of its 19", "complexity 8 passes")
    )
    assert token() not in out
    assert tree.sc("explain", "a.py:7", "--format", "json").card["function"]["row"]["crap"] == 20.63


def test_an_edited_file_is_not_marked_with_old_coverage(tree):
    tree.write({"a.py": py_function("risky", 10), "r.info": HALF_HIT}).sc("check", "r.info")
    out = tree.write({"a.py": py_function("risky", 10).replace("-1", "-2")}).sc("explain", "a.py:1").out
    assert ("not known" in out, "✗" in out, "Test it to 42%" in out) == (True, False, True)


def test_rules_other_findings_and_mistakes(tree):
    (finding,) = tree.write(commands(lint="echo oops; exit 1") | {"a.py": "X = 1\n"}).analyze().found("lint.")
    assert "│ oops" in tree.sc("explain", finding["id"]).out
    assert "Revoke it" in tree.sc("explain", "secrets.jwt").out
    mistakes = {"lint.faild": "`lint.failed`", "abcdef": "no finding", "a.py:1": "no function", "b.py:1": "no file"}
    for what, hint in mistakes.items():
        run = tree.sc("explain", what)
        assert (run.code, hint in run.err) == (2, True)

from support import py_function


def listed(run):
    return [(row["file"], row["symbol"]) for row in run.card["functions"]]


def test_only_shipped_code_is_listed_unless_asked_for(tree):
    code = py_function("f", 2)
    tree.commit(dict.fromkeys(["tests/test_a.py", "node_modules/a.py", "ignored/a.py", "pkg/docs/a.py"], code))
    tree.git("rm", "-q", "--cached", "ignored/a.py")
    tree.write({".gitignore": "ignored/\n", "gen.py": f"# @generated\n{code}", "waived.py": f"# sc:ignore\n{code}"})
    assert listed(tree.sc("complexity")) == listed(tree.sc("complexity", "pkg")) == [("pkg/docs/a.py", "f")]
    assert listed(tree.sc("complexity", "--tests")) == [("pkg/docs/a.py", "f"), ("tests/test_a.py", "f")]
    assert listed(tree.sc("complexity", "../tests/test_a.py", cwd="pkg")) == [("../tests/test_a.py", "f")]


def test_the_table_shows_the_worst_and_what_was_not_parsed(tree):
    tree.write(
        {"a.py": py_function("small", 2) + py_function("large", 9), "huge.py": "x = 1\n" * 400_000, "test_a.py": ""}
    )
    out = tree.sc("complexity", "--format", "pretty", "--top", "1", "-v").out
    assert ("large" in out, "small" in out) == (True, False)
    assert all(words in out for words in ("1 of 2", "Not parsed", "huge.py", "test code (1)"))
    assert (
        listed(tree.sc("complexity", "--top", "1"))
        == listed(tree.sc("complexity", "--min", "3"))
        == [("a.py", "large")]
    )

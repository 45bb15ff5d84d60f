import json

import pytest

from support import commands, py_function, token

LEGACY = py_function("legacy", 9)
LINT = "! grep -Hn TODO *.py | sed 's/#//' | grep ."


@pytest.fixture
def adopted(tree):
    tree.commit(commands(lint=LINT) | {"old.py": LEGACY + "# TODO one\n"})
    assert tree.sc("baseline").code == 0
    return tree.commit()


def entries(tree):
    return json.loads(tree.read("analyzer.baseline.json"))


def errors(run):
    return [(f["rule"], f["file"], f["symbol"]) for f in run.card["findings"] if f["severity"] == "error"]


def test_known_findings_become_notes_and_survive_moves(adopted):
    adopted.git("mv", "old.py", "moved.py")
    run = adopted.write({"moved.py": "# TODO one\nLIMIT = 1\n\n\n" + LEGACY}).analyze()
    assert (run.code, run.card["baseline"]) == (0, {"known": 2, "new": 0, "fixed": 0})
    assert {f["severity"] for f in run.found("crap.") + run.found("lint.")} == {"note"}
    assert adopted.write({"moved.py": LEGACY.replace("-1", "-2")}).analyze().code == 0


def test_a_worse_row_and_a_new_finding_fail(adopted):
    run = adopted.write({"old.py": py_function("legacy", 10) + "# TODO one\n# TODO two\n"}).analyze()
    assert errors(run) == [("crap.over_threshold", "old.py", "legacy"), ("lint.failed", "old.py", None)]
    assert "worse than the baseline's 90" in run.found("crap.")[0]["message"]


@pytest.mark.parametrize("scope", [(), ("--diff",)])
def test_a_copy_or_a_namesake_cannot_use_anothers_entry(adopted, scope):
    adopted.write({"copy.py": LEGACY + "# TODO one\n", "namesake.py": py_function("legacy", 7)})
    assert [file for _, file, _ in errors(adopted.analyze(*scope))] == ["copy.py", "namesake.py", "copy.py"]


def test_an_edited_overload_keeps_its_own_entry(tree):
    tree.write(commands() | {"a.py": py_function("f", 2) + py_function("f", 7) + py_function("f", 9)}).sc("baseline")
    edited = py_function("f", 3) + py_function("f", 7).replace("-1", "0")
    assert tree.write({"a.py": edited + py_function("f", 9).replace("-1", "0")}).analyze().code == 0
    assert tree.write({"a.py": py_function("f", 8) + py_function("f", 9)}).analyze().code == 1


def test_prune_only_tightens(adopted):
    adopted.write({"old.py": py_function("legacy", 7) + py_function("fresh", 7)}).sc(
        "baseline", "--prune", "--skip", "lint"
    )
    assert [(row["symbol"], row["crap"]) for row in entries(adopted)["functions"]] == [("legacy", 56)]
    assert len(entries(adopted)["findings"]) == 1
    assert "1 fixed" in adopted.sc("analyze", "--format", "pretty").out
    adopted.write({"old.py": LEGACY}).sc("baseline", "--prune")
    assert ([row["crap"] for row in entries(adopted)["functions"]], entries(adopted)["findings"]) == ([56], [])


def test_secrets_and_failures_with_no_place_are_never_accepted(tree):
    run = tree.write(commands(lint="exit 1") | {"key": token()}).sc("baseline")
    assert (run.code, "1 secret" in run.out, entries(tree)["findings"]) == (0, True, [])
    assert tree.analyze().status("lint", "secrets") == ["fail", "fail"]


@pytest.mark.parametrize("lines", [{"test": "true", "coverage": "gone.info"}, {"compile": "exit 1", "test": "true"}])
def test_no_baseline_is_written_without_the_coverage_that_should_be_there(tree, lines):
    run = tree.write(commands(**lines) | {"a.py": LEGACY}).sc("baseline")
    assert (run.code, (tree.path / "analyzer.baseline.json").exists()) == (2, False)


@pytest.mark.parametrize(
    ("text", "hint"), [('{"version": 2}', "Upgrade sc"), ("<<<<<<< HEAD", "damaged"), ("", "damaged")]
)
def test_a_newer_or_damaged_baseline_is_refused_and_kept(tree, text, hint):
    tree.write(commands() | {"analyzer.baseline.json": text})
    for run in (tree.analyze(), tree.sc("baseline")):
        assert (run.code, hint in run.err, "analyzer.baseline.json" in run.err) == (2, True, True)
    assert tree.read("analyzer.baseline.json") == text


def test_a_named_baseline(tree):
    tree.write(commands() | {"a.py": LEGACY})
    assert tree.analyze("--baseline", "debt.json").code == tree.sc("baseline", "--prune").code == 2
    assert tree.sc("baseline", "--baseline", "debt.json").code == 0
    tree.write({"debt.json": tree.read("debt.json").replace("\n", "\r\n").encode("utf-8-sig")})
    assert (tree.analyze("--baseline", "debt.json").code, tree.analyze().code) == (0, 1)

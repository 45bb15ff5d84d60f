import pytest

from support import PYPROJECT, STATIC, lcov, py_function, token

FILES = {
    "pyproject.toml": PYPROJECT,
    "hub.py": py_function("small", 2) + py_function("big", 6),
    "attic.py": py_function("old", 7),
    "user.py": "import hub\n",
    "test_hub.py": "import hub\n\n\ndef test_it():\n    assert hub.small(0)\n",
}


def spots(tree, *args):
    card = tree.sc("hotspots", *args).card
    return {spot["file"]: spot for spot in card["hotspots"]}, " ".join(card["notes"])


def test_the_first_run_needs_no_scorecard(tree):
    tree.commit(FILES).commit({"hub.py": FILES["hub.py"] + "A = 1\n"})
    found, notes = spots(tree)
    assert list(found) == ["hub.py", "attic.py"] and "no scorecard" in notes
    hub = found["hub.py"]
    assert [hub[key] for key in ("churn", "dependents", "coverage", "crap_max")] == [2, 1, None, 42]
    assert hub["score"] == pytest.approx(42 * 3**0.5 * 1.301, abs=0.1)
    assert (hub["test_first"]["symbol"], hub["test_first"]["reach"]) == ("big", "unreached")
    assert list(spots(tree, "--top", "1")[0]) == ["hub.py"] and list(spots(tree, "--min", "50")[0]) == ["attic.py"]
    page = tree.sc("hotspots", "--format", "pretty", "-v").out
    assert all(words in page for words in ("Test first", "hub.py:7", "no test seems to reach it", "test_hub.py"))
    assert tree.git("status", "--porcelain") == ""


def test_coverage_is_used_until_its_file_changes(tree):
    report = lcov("hub.py", dict.fromkeys(range(1, 19), 1)) + lcov("attic.py", {2: 1, 3: 0})
    tree.commit(FILES | {"c.lcov": report, "static/page.js": "function f() {}"})
    assert {row["reach"] for row in tree.analyze("--skip", "compile,tests,lint", "--coverage", "c.lcov").rows} == {None}
    found, notes = spots(tree)
    assert ([spot["coverage"] for spot in found.values()], notes) == ([0.5, 1], "")
    assert found["hub.py"]["test_first"] is None
    page = tree.sc("hotspots", "--format", "pretty").out
    assert "uncovered lines: 3" in page and "(all covered)" in page
    tree.write({"hub.py": FILES["hub.py"].replace("== 4", "== 5"), "attic.py": FILES["attic.py"].replace("\n", "\r\n")})
    found, notes = spots(tree)
    assert [found[name]["coverage"] for name in ("hub.py", "attic.py")] == [None, 0.5] and "Edited since" in notes


def test_reach_is_in_the_scorecard_and_moves_no_number(tree):
    run = tree.write(FILES).analyze(*STATIC)
    assert [(run.row(name)["reach"], run.row(name)["crap"]) for name in ("small", "big")] == [
        ("called", 6),
        ("unreached", 42),
    ]
    assert "lacks coverage in 2 files" in spots(tree)[1]


def test_a_monorepo_is_one_graph_and_each_project_keeps_its_settings(tree):
    project = {f"packages/a/{name}": text for name, text in FILES.items()}
    other = {"packages/b/pyproject.toml": PYPROJECT, "packages/b/b.py": "import hub\n"}
    found, _ = spots(tree.write(project | other | {"packages/a/analyzer.toml": '[scope]\nexclude = ["attic.py"]'}))
    assert {file: spot["dependents"] for file, spot in found.items()} == {"packages/a/hub.py": 2}


def test_odd_trees(tree):
    assert "no function to rank" in tree.sc("hotspots", "--format", "pretty").out
    tree.write({"a.js": f"x = {{'{token()}': () => 1}}", "huge.py": "x = 1\n" * 400_000})
    found, notes = spots(tree)
    assert found["a.js"]["test_first"]["symbol"] == "[masked]"
    assert "not in a git repository" in notes and "huge.py" in notes
    assert tree.sc("hotspots", "nowhere").code == 2

import json
import os

from support import commands, lcov, py_function

ALL_HIT = dict.fromkeys(range(1, 15), 1)
NONE_HIT = {1: 1} | dict.fromkeys(range(2, 15), 0)
PHP = """<?php
namespace App\\Legacy;
class Old {
  public function shown() { f(); }
  private function hidden() { f(); }
}
"""


def crap4j(*methods):
    rows = "".join(
        f"<method><className>{owner}</className><methodName>{name}</methodName><crap>{cc * cc + cc}</crap>"
        f"<complexity>{cc}</complexity><coverage>0</coverage></method>"
        for owner, name, cc in methods
    )
    return f"<crap_result><methods>{rows}</methods></crap_result>"


def test_only_crap_is_gated_on_reports_from_another_machine(tree):
    report = lcov("C:\\ci\\b\\util.py", NONE_HIT) + lcov("C:\\ci\\a\\util.py", ALL_HIT)
    tree.write({"a/util.py": py_function("f", 7), "b/util.py": py_function("f", 7), "r.info": report})
    run = tree.sc("check", "r.info")
    assert (run.code, [gate["id"] for gate in run.card["gates"]], run.card["runs"]) == (1, ["crap"], [])
    assert [run.row("f", f"{folder}/util.py")["crap"] for folder in "ab"] == [7, 56]
    assert tree.sc("check", "r.info", "-q", "--max-violations", "1").out == ""


def test_exit_codes(tree):
    tree.write({"a.py": py_function("f", 7), "good": lcov("a.py", ALL_HIT), "other": lcov("/x/b.py", ALL_HIT)})
    tree.write({"cut": lcov("a.py", ALL_HIT)[:30], "none": crap4j(), "beside": lcov("a.py", {99: 1})})
    calls = ["good", "", "good --max-age soon", "gone", "cut", "other", "none", "beside"]
    assert [tree.sc("check", *call.split()).code for call in calls] == [0, 2, 2, 3, 4, 5, 5, 5]
    os.utime(tree.path / "good", (1e9, 1e9))
    assert tree.sc("check", "good", "--max-age", "2h").code == 6


def test_a_report_older_than_an_edit_is_not_believed_but_a_fresh_checkout_is_no_edit(tree):
    tree.commit({"a.py": py_function("f", 7)}).write({"r.info": lcov("a.py", ALL_HIT)})
    os.utime(tree.path / "a.py", (4e9, 4e9))
    run = tree.sc("check", "r.info")
    assert (run.code, len(run.found("coverage.stale"))) == (0, 1)
    os.utime(tree.path / "r.info", (1e9, 1e9))
    run = tree.sc("check", "r.info")
    assert (run.code, run.row("f")["basis"], run.found("coverage.stale")[0]["file"]) == (1, "missing", "a.py")


def test_analyze_takes_a_supplied_report(tree):
    tree.write(
        commands(test="true") | {"a.py": py_function("f", 7), "r": lcov("a.py", ALL_HIT), "x": lcov("x.c", ALL_HIT)}
    )
    run = tree.analyze("--coverage", "r")
    assert (run.code, run.status("tests"), run.row("f")["coverage"]) == (0, ["pass"], 1)
    assert [tree.analyze("--coverage", name, "--missing", "optimistic").code for name in ("x", "gone")] == [2, 2]


def test_crap4j_is_gated_on_its_own_numbers_and_placed_where_sources_exist(tree):
    tree.write({"r.xml": crap4j(("App\\Legacy\\Old", "shown", 9), ("App\\Legacy\\Old", "hidden", 8))})
    assert [(row["symbol"], row["crap"]) for row in tree.sc("check", "r.xml").rows][1] == (
        "App\\Legacy\\Old::hidden",
        72,
    )
    assert tree.sc("check", "r.xml", "--public-only").code == 2
    run = tree.write({"src/Old.php": PHP}).sc("check", "r.xml", "--public-only")
    assert run.places("crap.") == [("src/Old.php", 4)]


def test_the_nearest_crap_checker_file(tree):
    settings = {"report": "var/r.xml", "ignore_classes": ["App\\Legacy\\*"], "ignore_methods": ["B::skip", "bare"]}
    methods = [("App\\Legacy\\Old", "a", 9), ("App\\B", "skip", 9), ("App\\B", "bare", 9), ("App\\B", "keep", 9)]
    tree.write({".crap-checker.json": json.dumps(settings).encode("utf-8-sig"), "var/r.xml": crap4j(*methods)})
    assert [f["symbol"] for f in tree.sc("check", cwd="var").found("crap.")] == ["App\\B::keep"]
    report = lcov("src/Old.php", {4: 0, 5: 0}) + lcov("a.py", ALL_HIT) + lcov("x/gen/b.py", NONE_HIT)
    sources = {"src/Old.php": PHP, "a.py": py_function("f", 7), "x/gen/b.py": py_function("g", 7), "r.info": report}
    tree.write(sources | {"ci.json": json.dumps(settings | {"ignore_files": ["*/gen/*"], "threshold": 6})})
    run = tree.sc("check", "r.info", "--config", "ci.json")
    assert (run.code, run.names) == (1, ["f"])
    assert "`threshold`" in tree.write({"ci.json": '{"treshold": 1}'}).sc("check", "--config", "ci.json").err

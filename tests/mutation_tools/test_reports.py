"""`--mutation-report`, on reports recorded from the real tools."""

import json
import os
import time

import pytest

from mutation_projects import GO, JAVA, JAVASCRIPT, RUST
from scorecard.errors import ReportError
from scorecard.formats.mutants import read_entries, read_mutants
from support import FIXTURES, STATIC

RECORDED = {"cargo-mutants.json": RUST, "gremlins.json": GO, "stryker.json": JAVASCRIPT, "pit.xml": JAVA}
PHP = {"composer.json": "{}", "src/A.php": "<?php\nfunction hollow($x) {\n    return $x + 1;\n}\n"}


def recorded(name):
    return (FIXTURES / "mutants" / name).read_text()


def judge(tree, *reports, flags=()):
    for number, report in enumerate(reports):
        tree.write({f"report-{number}": report})
    return tree.analyze(*STATIC, *flags, *(f"--mutation-report=report-{n}" for n in range(len(reports))))


def counts(run):
    return [run.card["mutation"][name] for name in ("killed", "survived", "uncovered")]


def all_killed(name):
    return recorded(name).replace("LIVED", "KILLED").replace("MissedMutant", "CaughtMutant")


@pytest.mark.parametrize(
    ("name", "expected", "file", "line", "before", "after"),
    [
        ("cargo-mutants.json", [3, 6, 0], "src/lib.rs", 5, "!x", "x"),
        ("gremlins.json", [1, 1, 1], "calc/calc.go", 6, "return x + 1", "return x - 1"),
        ("stryker.json", [2, 4, 0], "calc.js", 5, "return x + 1;", "return x - 1;"),
        ("pit.xml", [2, 2, 2], "src/main/java/demo/Calc.java", 6, "return x + 1;", ""),
    ],
)
def test_each_tools_report_fails_the_gate_at_the_survivor(tree, name, expected, file, line, before, after):
    on_windows = {
        path: "\ufeff" * path.endswith(".js") + text.replace("\n", "\r\n") for path, text in RECORDED[name].items()
    }
    run = judge(tree.write(on_windows), recorded(name).encode("utf-16"), recorded(name))
    assert (run.code, run.status("mutation"), counts(run)) == (1, ["fail"], expected)
    shown = [
        (found["file"], found["span"]["start_line"], *(found["evidence"][side].strip() for side in ("before", "after")))
        for found in run.found("mutation.survivor")
    ]
    assert (file, line, before, after) in shown
    assert run.row("hollow")["effective_crap"] == 2


@pytest.mark.parametrize("name", RECORDED)
def test_no_part_of_a_report_is_read_as_the_whole(tmp_path, name):
    whole = recorded(name).rstrip()
    for length in [*range(0, len(whole), len(whole) // 40), len(whole) - 1]:
        (tmp_path / name).write_text(whole[:length])
        with pytest.raises(ReportError):
            read_entries(tmp_path / name)


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ("", "it is empty"),
        ("<mutations></mutations>", "has no mutants"),
        ('{"schemaVersion": "2", "files": {"calc.js": {"mutants": []}}}', "has no mutants"),
        ('{"go_module": "m", "files": null}', "has no mutants"),
        ('{"stats": {"totalMutantsCount": 3}}', "Infection's summary"),
        ('{"meta": {}, "files": {}}', "not a report of"),
        ("<html><body>404</body></html>", "no Stryker or Infection report"),
        ("<mutations><mutation status='KILLED'/></mutations>", "has no <sourceFile>"),
        ('{"outcomes": [], "end_time": null}', "did not finish"),
        ('{"outcomes": [{"scenario": "Baseline", "summary": "Failure"}]}', "tests failed before"),
        (recorded("pit.xml"), "the first is at demo/Calc.java:3"),
        (recorded("stryker.json").replace("x + 1", "x + 2"), "another version of calc.js"),
    ],
    ids=lambda value: value[:24],
)
def test_a_report_that_says_nothing_of_this_tree_gives_no_verdict(tree, report, cause):
    run = judge(tree.write(JAVASCRIPT), report)
    assert (run.code, run.out) == (2, "") and cause in run.err and len(run.err.splitlines()) <= 2


def test_a_missing_report_or_a_folder_is_named(tree):
    tree.write(GO)
    assert "there is no mutation report nope" in tree.analyze("--mutation-report", "nope").err
    assert "calc is a folder" in tree.analyze("--mutation-report", "calc").err


def test_a_report_with_no_survivor_passes_until_the_file_changes(tree):
    assert judge(tree.write(GO), all_killed("gremlins.json")).status("mutation") == ["pass"]
    os.utime(tree.path / "calc/calc.go", (time.time() + 60,) * 2)
    gate = judge(tree, all_killed("gremlins.json")).gate("mutation")
    assert (gate["status"], gate["reason"]) == (
        "unavailable",
        "calc/calc.go is not as it was when report-0 was written",
    )


@pytest.mark.parametrize(
    ("files", "report", "cause"),
    [
        (RUST | {"src/lib.rs": "fn other() {\n    1;\n}\n" * 4}, all_killed("cargo-mutants.json"), "is not as it was"),
        (GO | {"calc/calc.go": GO["calc/calc.go"].replace("+", "|")}, all_killed("gremlins.json"), "is not as it was"),
        (GO, recorded("gremlins.json").replace("LIVED", "RUNNABLE"), "1 mutant with no verdict"),
        (GO | {"b/calc.go": GO["calc/calc.go"]}, recorded("gremlins.json").replace("calc/calc", "calc"), "could be"),
    ],
    ids=["other functions", "other operators", "dry run", "tie"],
)
def test_a_report_that_may_hide_a_survivor_does_not_pass(tree, files, report, cause):
    gate = judge(tree.write(files), report).gate("mutation")
    assert gate["status"] == "unavailable" and cause in gate["reason"]


def test_a_mutant_that_any_report_kills_is_killed(tree):
    run = judge(tree.write(GO), recorded("gremlins.json"), all_killed("gremlins.json"))
    assert (run.code, counts(run)) == (0, [2, 0, 1])


def test_waived_lines_and_unchanged_functions_do_not_count(tree):
    lines = GO["calc/calc.go"].split("\n")
    tree.commit(GO | {"calc/calc.go": GO["calc/calc.go"].replace("+ 1", "+ 2", 1)}).write(GO)
    for flags in (("--diff", "main"), ("--mutation", "diff")):
        assert counts(judge(tree, recorded("gremlins.json"), flags=flags)) == [1, 0, 0]
    lines[5] += " // sc:no-mutate"
    assert counts(judge(tree.write({"calc/calc.go": "\n".join(lines)}), recorded("gremlins.json"))) == [1, 0, 1]


def test_each_project_of_a_monorepo_gets_its_own_mutants(tree):
    tree.write({f"{project}/{name}": text for project in "ab" for name, text in JAVASCRIPT.items()})
    run = judge(tree, recorded("stryker.json").replace("/ci/demo", "C:\\\\ci\\\\b"))
    assert {file for file, _ in run.places("mutation.survivor")} == {"b/calc.js"}


def test_infections_own_json(tree):
    mutator = {"mutatorName": "Plus", "originalFilePath": "/ci/app/src/A.php", "originalStartLine": 3}
    diff = "--- Original\n+++ New\n@@ @@\n function hollow($x) {\n-    return $x + 1;\n+    return $x - 1;\n }"
    lists = (
        "escaped",
        "killed",
        "killedByStaticAnalysis",
        "timeouted",
        "errored",
        "syntaxErrors",
        "uncovered",
        "ignored",
    )
    run = judge(
        tree.write(PHP), json.dumps({"stats": {}} | {name: [{"mutator": mutator, "diff": diff}] for name in lists})
    )
    assert [*counts(run), run.card["mutation"]["timeout"], run.card["mutation"]["unviable"]] == [2, 1, 1, 1, 2]
    assert run.found("mutation.survivor")[0]["evidence"]["after"].strip() == "return $x - 1;"


def test_a_report_inside_a_page_and_columns_in_utf16(tmp_path):
    location = {"start": {"line": 1, "column": 9}, "end": {"line": 1, "column": 14}}
    mutant = {"id": 0, "mutatorName": "M", "status": "Survived", "location": location, "replacement": "a <= b"}
    report = json.dumps({"files": {"a.js": {"source": 'f("😀", a < b);', "mutants": [mutant]}}}).replace("<", '<"+"')
    (tmp_path / "page").write_text(f"<!DOCTYPE html>\n<html><script>app.report = {report};\nshow();</script></html>")
    assert [one.after for one in read_mutants(tmp_path / "page")] == ['f("😀", a <= b);']

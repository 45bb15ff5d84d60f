"""The tools, on one server whose project is made afresh for each test."""

import json
import re
import shutil

import pytest

from mcp_support import connect
from support import Tree, commands, lcov, py_function, py_project, token

METRICS, SARIF = "sonar://metrics/current", "sonar://reports/latest.sarif"
PASSWORD = token("", 20, seed=7)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    tree = Tree(tmp_path_factory.mktemp("mcp") / "a project")
    with connect(tree.path, DEPLOY_PASSWORD=PASSWORD) as agent:
        yield tree, agent


@pytest.fixture
def tree(served):
    for entry in served[0].path.iterdir():
        shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
    return served[0]


@pytest.fixture
def agent(served):
    return served[1]


def uncovered(source, extra=""):
    """A project that needs no toolchain, and whose tests run none of `a.py`."""
    hits = dict.fromkeys(range(1, source.count("\n")), 0)
    settings = commands(extra, test="cp hits.txt out.lcov", coverage="out.lcov")
    return settings | {"a.py": source, "hits.txt": lcov("a.py", hits), ".gitignore": "out.lcov\n"}


def sarif(level="error", text="Bad", **properties):
    place = {"physicalLocation": {"artifactLocation": {"uri": "a.py"}, "region": {"startLine": 1}}}
    found = {"ruleId": "R1", "level": level, "message": {"text": text}, "locations": [place], "properties": properties}
    return {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "x"}}, "results": [found]}]}


def size(answer):
    return len(json.dumps(answer, separators=(",", ":"), ensure_ascii=False).encode())


def every_page(agent, tool, key, offset=0, **arguments):
    items = []
    while True:
        answer = agent.call(tool, offset=offset, **arguments)
        assert size(answer) <= 5600
        items += answer[key]
        if "more" not in answer:
            return items
        offset = int(re.search(r"offset=(\d+)", answer["more"])[1])


def test_from_a_failing_change_to_its_remedy(tree, agent):
    tree.commit(py_project(py_function("legacy", 12))).write({"src/demo/new.py": py_function("fresh", 12)})
    assert not agent.call("require_test_harness", filePath="src/demo/new.py")["has_test"]
    assert agent.call("require_test_harness", filePath="src/demo/core.py")["tests"] == ["tests/test_core.py"]
    answer = agent.call("analyze_diff")
    (found,) = answer["findings"]
    assert (answer["verdict"], found["symbol"], answer["metrics"]["tests"]["passed"]) == ("fail", "fresh", 1)
    explained = agent.call("explain", id=found["id"])
    assert "to reach 50%" in explained["remedies"][0] and any("✗" in line for line in explained["lines"])
    assert agent.read(METRICS)["by_rule"] == {"crap.over_threshold": 1}
    assert [result["ruleId"] for result in agent.read(SARIF)["runs"][0]["results"]] == ["crap.over_threshold"]
    assert "notes" not in agent.call("list_findings")
    tree.write({"src/demo/new.py": ""})
    assert "1 file changed after this run" in agent.call("list_findings")["notes"][0]
    assert tree.git("status", "--porcelain") == "?? src/demo/new.py"


def test_before_any_run_nothing_looks_clean(tree, agent):
    assert agent.read(METRICS)["verdict"] is None
    assert agent.read(SARIF)["runs"][0]["invocations"][0]["executionSuccessful"] is False
    listed = agent.call("list_findings")
    assert listed["verdict"] is None and "Nothing has been analysed" in listed["notes"][0]


def test_long_answers_are_paged_and_lose_nothing(tree, agent):
    source = "".join(py_function(f"function_{n}", 7) for n in range(120)) + py_function("long", 200)
    tree.commit(uncovered(source))
    first = agent.call("score_project")
    assert size(first) <= 5600 and first["total"] == 122 and f"offset={len(first['findings'])}" in first["more"]
    found = first["findings"] + every_page(agent, "list_findings", "findings", len(first["findings"]))
    assert sorted(f["id"] for f in found) == sorted(f["id"] for f in tree.analyze().card["findings"])
    assert len(agent.call("list_findings", limit=40)["findings"]) == 40
    assert len(every_page(agent, "analyze_file_ast", "functions", filePath="a.py")) == 121
    assert sum("│" in line for line in every_page(agent, "explain", "lines", id=found[0]["id"])) == 400
    report = agent.do("call_tool", "score_project", {"format": "markdown"})
    assert "Scorecard: FAIL" in report.content[0].text and size(report.structured_content) <= 6000
    (spot,) = agent.call("hotspots")["hotspots"]
    assert (spot["file"], spot["churn"], spot["coverage"]) == ("a.py", 1, 0)


def test_findings_are_filtered_by_rule_and_place(tree, agent):
    tree.commit(uncovered(py_function("f", 16)) | {"keys/k.txt": token(), "keys.txt": token(seed=2)})
    agent.call("score_project")
    filters = [{"rule": "secrets"}, {"rule": "c*"}, {"rule": "crap.over_threshold"}, {"file": "keys"}, {"rule": "sec"}]
    assert [agent.call("list_findings", **each)["total"] for each in filters] == [2, 2, 1, 1, 0]
    assert "No finding matches" in agent.call("list_findings", file="other.py")["notes"][0]


def test_an_empty_scope_and_missing_coverage_are_said_first(tree, agent):
    tree.commit(commands(test="true") | {"a.py": py_function("f", 7), "docs/b.py": py_function("g", 7)})
    assert "No file differs" in agent.call("analyze_diff", base="HEAD")["notes"][0]
    notes = agent.call("analyze_paths", paths=["a.py", str(tree.path / "docs")])["notes"]
    assert notes[0].startswith("No coverage") and notes[1].startswith("Not scored: 1")


def test_a_monorepo_is_scored_whole_or_by_project(tree, agent):
    for name, test in (("api", "true"), ("web", "false")):
        files = commands("[gates]\ncrap_threshold = 60\n", test=test) | {"a.py": py_function("f", 7), "setup.py": ""}
        tree.write({f"apps/{name}/{file}": text for file, text in files.items()})
    assert [project["path"] for project in agent.call("list_projects")["projects"]] == ["apps/api", "apps/web"]
    assert "apps/web (tests failed)" in agent.call("score_project")["notes"][0]
    assert agent.call("score_project", scope="api")["verdict"] == "pass"
    assert "Did you mean `web`" in agent.refusal("score_project", scope="wbe")
    assert agent.call("analyze_file_ast", filePath="apps/api/a.py")["threshold"] == 60


def test_auto_scan_runs_the_linter_and_no_test(tree, agent):
    tree.commit(commands(lint="false", test="touch tested") | {"a.py": py_function("f", 9)})
    answer = agent.call("auto_scan")
    assert (answer["verdict"], list(answer["by_rule"])) == ("fail", ["lint.failed"])
    assert "no build or test ran" in answer["notes"][0] and not (tree.path / "tested").exists()
    assert "ratings" not in answer and not list((tree.path / ".sc").glob("history*"))


def test_the_outline_gives_the_coverage_that_each_function_needs(tree, agent):
    source = py_function("small", 5) + py_function("mid", 10) + py_function("huge", 31)
    tree.write({"a.py": source, "gen.py": f"# Code generated by x. DO NOT EDIT.\n{source}", "a.txt": ""})
    rows = agent.call("analyze_file_ast", filePath="a.py")["functions"]
    assert [(row["cc"], row.get("percent_needed", 0)) for row in rows] == [(31, None), (10, 42), (5, 0)]
    assert "generated" in agent.refusal("analyze_file_ast", filePath="gen.py")
    assert "not in a language" in agent.refusal("analyze_file_ast", filePath="a.txt")
    assert "no file" in agent.refusal("analyze_file_ast", filePath="b.py")


def test_the_calculators_use_the_settings_and_store_nothing(tree, agent):
    tree.write({"analyzer.toml": '[[overrides]]\npaths = ["old/"]\ncrap_threshold = 90\n'})
    numbers = {"cyclomaticComplexity": 12, "coveragePercent": 20, "functionName": "f"}
    new, old = (agent.call("compute_crap", **numbers, filePath=file) for file in ("a.py", "old/a.py"))
    assert (new["crap"], new["over_threshold"], new["percent_needed"], old["over_threshold"]) == (
        85.73,
        True,
        50,
        False,
    )
    debt = agent.call("compute_tdr", remediationMinutes=240, totalLinesOfCode=100, scope="file")
    assert (debt["tdr_percent"], debt["rating"]) == (8, "B")
    assert not (tree.path / ".sc").exists()


def test_ingested_findings_show_at_once(tree, agent):
    tree.commit(commands(test="true") | {"a.py": "X = 1\n"})
    assert agent.call("ingest_sarif", sarifDocument=sarif(), sourceTool="Scan")["added"] == 1
    (before,) = agent.call("list_findings")["findings"]
    assert agent.call("explain", id=before["id"])["rule"] == "scan.R1"
    assert agent.call("score_project")["findings"] == [before]
    output = [{"filePath": "a.py", "messages": [{"ruleId": "eqeqeq", "severity": 2, "message": "m", "line": 1}]}, 5]
    counts = [agent.call("ingest_scanner_output", scanner="eslint", rawOutput=o) for o in (output, json.dumps(output))]
    assert [(each["added"], each["duplicates"], each["malformed"]) for each in counts] == [(1, 0, 1), (0, 1, 1)]
    assert {result["ruleId"] for result in agent.read(SARIF)["runs"][0]["results"]} == {"scan.R1", "eslint.eqeqeq"}


def test_ingesting_softens_nothing_and_its_numbers_reach_no_gate(tree, agent):
    tree.commit(commands(test="false") | {"a.py": "X = 1\n"})
    for report in (sarif("warning"), sarif(effortMinutes=9999), sarif("note", effortMinutes=0), {"runs": []}):
        agent.call("ingest_sarif", sarifDocument=report, sourceTool="scan")
    run = tree.analyze()
    assert [(f["severity"], f["effort_minutes"]) for f in run.found("scan.")] == [("error", 60)]
    agent.call("ingest_sarif", sarifDocument=sarif("note"), sourceTool="test")
    assert agent.call("list_findings", rule="test.failed")["verdict"] == agent.read(METRICS)["verdict"] == "fail"


def test_no_path_leaves_the_project(tree, agent):
    outside = Tree(tree.path.with_name("a project too")).write({"x.py": py_function("private", 3)}).path
    tree.commit(uncovered(py_function("private", 7)))
    (found,) = agent.call("score_project")["findings"]
    (tree.path / "a.py").unlink()
    (tree.path / "a.py").symlink_to(outside / "x.py")
    (tree.path / "door").symlink_to(outside)
    for path in ("../a project too/x.py", "..\\a project too\\x.py", str(outside / "x.py"), "a.py", "door/x.py"):
        calls = {
            "analyze_file_ast": {"filePath": path},
            "require_test_harness": {"filePath": path},
            "analyze_paths": {"paths": ["hits.txt", path]},
            "explain": {"id": f"{path}:1"},
            "list_findings": {"file": path},
            "compute_crap": {"cyclomaticComplexity": 1, "coveragePercent": 0, "functionName": "f", "filePath": path},
        }
        calls = calls if path == "a.py" else {tool: calls[tool] for tool in calls if tool != "analyze_paths"}
        assert all("outside the project" in agent.refusal(tool, **arguments) for tool, arguments in calls.items())
    assert "outside the project" in agent.refusal("explain", id=found["id"])
    assert "outside the project" in agent.refusal("score_project", scope="door")


def test_no_secret_is_shown_or_stored(tree, agent):
    source = f"def f(x):\n    return '{token()}'\n"
    script = f"const o = {{ '{'x' * 130} {token(seed=3)}'() {{}} }}\n"
    tree.commit(commands(test="cat a.py; echo $DEPLOY_PASSWORD; false") | {"a.py": source, "b.js": script})
    answers = [agent.call("ingest_sarif", sarifDocument=sarif(text=token(seed=2)), sourceTool="scan")]
    answers += [agent.call("score_project"), agent.call("explain", id="a.py:2"), agent.read(SARIF)]
    answers += [agent.call("explain", id=found["id"]) for found in answers[1]["findings"]]
    answers += [agent.call("analyze_file_ast", filePath="b.js"), agent.refusal("analyze_file_ast", filePath=token())]
    shown = json.dumps(answers) + "".join(file.read_text() for file in (tree.path / ".sc").glob("*.json"))
    assert "[masked]" in shown
    assert not [value for value in (token(), token(seed=2), token(seed=3), PASSWORD) if value[:12] in shown]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("analyze_diff", {"threshold": 999}, "unknown field `threshold`. Call it as analyze_diff(base?)"),
        ("analyze_diff", {"base": "--output=x"}, "git does not know"),
        ("analyze_paths", {"paths": []}, "length >= 1"),
        ("analyze_paths", {"paths": ["gone.py"]}, "there is no file gone.py"),
        ("analyze_file_ast", {}, "missing required field `filePath`"),
        ("analyze_file_ast", {"filePath": "a\0.py"}, "NUL"),
        ("analyze_file_ast", {"filePath": "a" * 300}, "there is no file"),
        ("require_test_harness", {"filePath": "."}, "is a folder"),
        ("list_findings", {"limit": "5"}, "Expected `int`, got `str`"),
        ("compute_tdr", {"remediationMinutes": 1, "totalLinesOfCode": 0, "scope": "file"}, ">= 1"),
        ("explain", {"id": "abcdef"}, "has no finding abcdef"),
        ("explain", {"id": "a\0"}, "unknown rule"),
        ("ingest_sarif", {"sarifDocument": {}, "sourceTool": "x"}, "the report is not a readable"),
        ("ingest_scanner_output", {"scanner": "eslnt", "rawOutput": []}, "Did you mean `eslint`"),
        ("analyse_diff", {}, "Did you mean `analyze_diff`"),
    ],
)
def test_a_mistake_is_answered_with_its_cause(tree, agent, tool, arguments, cause):
    tree.commit(commands())
    assert cause in agent.refusal(tool, **arguments)


def test_settings_are_read_afresh_and_null_means_left_out(tree, agent):
    assert "not valid" in tree.write({"analyzer.toml": "["}).sc("projects").err
    assert "analyzer.toml" in agent.refusal("list_projects")
    tree.write(commands())
    assert agent.call("list_projects", offset=None)["total"] == 1

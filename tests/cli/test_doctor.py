import json
import re

from support import commands, py_project, token


def checks(run):
    return {check["topic"]: check for check in json.loads(run.out)["checks"]}


def test_a_ready_project(tree):
    run = tree.commit(py_project() | {"analyzer.toml": '[commands]\ncoverage = "build/lcov.info"\n'}).sc("doctor")
    assert run.code == 0
    for line in (
        r"\[ok\] config +analyzer.toml",
        r"\[ok\] pack +python",
        r"\[ok\] report +build/lcov.info",
        r"\[ok\] tests +python 3\.\d+\.\d+, pytest \d",
        r"\[ok\] lint +ruff \d",
        r"\[--\] container +no container engine answers",
    ):
        assert re.search(f"^{line}", run.out, re.MULTILINE), run.out
    assert tree.git("status", "--porcelain") == ""


def test_only_a_required_tool_fails_it(tree):
    def doctor(extra="", **lines):
        return tree.write(commands(extra, **lines) | {"a.py": ""}).sc("doctor", "--format", "json")

    run = doctor(test="touch ran", lint="no-such-linter .")
    assert (run.code, checks(run)["lint"]["state"], checks(run)["coverage"]["state"]) == (0, "absent", "absent")
    assert not (tree.path / "ran").exists()
    assert doctor('[gates]\nmissing_tools = "strict"\n', lint="no-such-linter .").code == 1
    run = doctor("[container]\nenabled = false\n", compile="no-such-compiler")
    assert (run.code, checks(run)["compile"]["fix"].startswith("Install it")) == (1, True)
    assert "turned off" in checks(run)["container"]["detail"]


def test_a_fault_in_the_project_is_shown_with_the_rest(tree):
    run = tree.sc("doctor")
    assert (run.code, "no pack fits" in run.out, "container" in run.out) == (2, True, True)
    run = tree.write({"analyzer.toml": "[gates]\ncrap_treshold = 1\n"}).sc("doctor")
    assert (run.code, "gates.crap_threshold" in run.out) == (2, True)


def test_the_bug_report_is_masked_and_stays_text(tree):
    in_file, in_environment = token(), token("", seed=2)
    line = f"echo '```' {in_file} {in_environment} {tree.path.parent}/x"
    tree.commit(commands(test=line)).analyze()
    env = {"API_TOKEN": in_environment, "HOME": tree.path.parent}
    report = tree.sc("bug-report", "--stdout", **env).out
    assert in_file not in report and in_environment not in report
    assert "echo '```' [masked] [masked] ~/x" in report
    assert "## Last analysis\n\n````text\nfail from sc" in report
    assert all(part in report for part in ("\nmsgspec ", "[ok] pack       command", "gate secrets: fail"))
    assert ".sc/bug-report.md" in tree.sc("bug-report", **env).out
    assert (tree.read(".sc/bug-report.md"), tree.git("status", "--porcelain")) == (report, "")


def test_a_bug_report_can_be_made_where_nothing_else_works(tree):
    run = tree.write({"analyzer.toml": "[", ".sc/last-scorecard.json": "{"}).sc("bug-report", "--stdout")
    assert (run.code, "is not valid TOML" in run.out, "None is stored." in run.out) == (0, True, True)


def test_every_missing_tool_of_a_stage_is_listed(tree, tmp_path):
    run = tree.write({"a.sh": "true\n", "test/a.bats": '@test "a" {\n  true\n}\n'}).sc("doctor", PATH=tmp_path / "none")
    assert run.code == 1
    assert re.findall(r"^(.{4}) tests +(\w+) is not", run.out, re.MULTILINE) == [("[xx]", "bats"), ("[??]", "kcov")]


def test_the_report_that_a_checker_file_names(tree):
    tree.write(commands() | {".crap-checker.json": '{"report": "crap4j.xml"}'})
    assert checks(tree.sc("doctor", "--format", "json"))["report"]["state"] == "idle"
    assert checks(tree.write({"crap4j.xml": ""}).sc("doctor", "--format", "json"))["report"]["state"] == "ok"

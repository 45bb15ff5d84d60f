import json

import pytest

from scorecard.errors import ReportError
from scorecard.formats.scanners import read_alerts
from support import FIXTURES, PYPROJECT, commands, require, token

RECORDED = FIXTURES / "scanners"
SHELL = "import subprocess\n\n\ndef run(line):\n    return subprocess.call(line, shell=True)\n"


def sarif(*results, tool="Some Tool", **run):
    return json.dumps(
        {
            "version": "2.1.0",
            "runs": [{"tool": {"driver": {"name": tool, **run.pop("driver", {})}}, "results": results, **run}],
        }
    )


def result(uri="a.py", line=1, **fields):
    place = {"artifactLocation": {"uri": uri, "uriBaseId": "SRC"}, "region": {"startLine": line}}
    return {"ruleId": "R1", "message": {"text": "bad"}, "locations": [{"physicalLocation": place}], **fields}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("eslint.json", ("no-unused-vars", "error", False, 2)),
        ("semgrep.json", ("shell-true", "error", True, 6)),
        ("semgrep.sarif", ("shell-true", "error", True, 6)),
        ("bandit.json", ("B602", "error", True, 6)),
        ("stryker.json", ("EqualityOperator", "error", False, 3)),
        ("dotnet-format.json", ("WHITESPACE", "warning", False, 3)),
    ],
)
def test_recorded_output_is_told_by_content(name, expected):
    alerts = read_alerts(RECORDED / name)
    assert expected in [(alert.code, alert.severity, alert.security, alert.line) for alert in alerts]
    assert "hunter2" not in str(alerts)


def test_both_of_darts_forms(tmp_path):
    start = {"range": {"start": {"line": 3}}, "file": "lib/a.dart"}
    entry = {"code": "unused_import", "severity": "WARNING", "problemMessage": "a|b", "location": start}
    (tmp_path / "json").write_text(json.dumps({"version": 1, "diagnostics": [entry]}))
    (tmp_path / "machine").write_text("Analyzing\nWARNING|STATIC_WARNING|UNUSED_IMPORT|lib/a.dart|3|1|1|a\\|b\n")
    assert read_alerts(tmp_path / "json") == read_alerts(tmp_path / "machine") != []


def test_sarif_rules_bases_arguments_and_suppressions(tmp_path):
    rule = {"id": "R1", "messageStrings": {"m": {"text": "{{{0}}} is bad"}}, "defaultConfiguration": {"level": "note"}}
    by_index = result("my%20a.py", ruleId=None, ruleIndex=0, message={"id": "m", "arguments": ["x"]})
    closed = [result(suppressions=[{"kind": "inSource"}]), result(kind="pass")]
    bases = {"SRC": {"uri": "src/", "uriBaseId": "TOP"}, "TOP": {}}
    (tmp_path / "r").write_text(
        sarif(by_index, *closed, result(line="x"), driver={"rules": [rule]}, originalUriBaseIds=bases)
    )
    alert, malformed = read_alerts(tmp_path / "r")
    assert (alert.code, alert.message, alert.severity, alert.file, malformed) == (
        "R1",
        "{x} is bad",
        "note",
        "src/my a.py",
        None,
    )


@pytest.mark.parametrize("text", ["", "{}", '{"runs": [', '{"runs": 1}', "[1]", "no findings"])
def test_what_is_no_report_is_refused(tmp_path, text):
    (tmp_path / "r").write_text(text)
    with pytest.raises(ReportError):
        read_alerts(tmp_path / "r")


def test_findings_are_deduplicated_masked_rated_and_kept_until_their_file_changes(tree):
    leak = result(level="error", message={"text": token()}, properties={"effortMinutes": 6})
    report = sarif(leak, leak, None, result("gone.py"), result("b.py"), tool="Bandit")
    tree.write(commands() | {"a.py": "X = 1\n", "b.py": "X = 1\n", "r.sarif": report.replace(token(), token(seed=2))})
    (tree.path / "r.sarif").rename(tree.path.parent / "r.sarif")
    counts = tree.sc("ingest", "../r.sarif").card
    assert counts == {"added": 2, "duplicates": 1, "malformed": 1, "unplaced": 1, "stored": 2}
    assert "Added 0 findings" in tree.sc("ingest", "../r.sarif", "--format", "pretty").out
    assert token(seed=2) not in tree.read(".sc/ingested.json")
    run = tree.analyze()
    assert (run.code, run.card["scores"]["security"], run.card["ratings"]["tdr_percent"]) == (0, 0.7, 60)
    assert tree.write({"a.py": "X = 2\n"}).analyze().places("bandit.R1") == [("b.py", 1)]
    assert (tree.sc("ingest", "--clear").code, tree.analyze().found("bandit.")) == (0, [])


def test_bandit_and_semgrep_run_where_the_project_configures_them(tree):
    require("bandit", "semgrep")
    rule = {
        "id": "shell",
        "languages": ["python"],
        "severity": "ERROR",
        "message": "no",
        "pattern": "f(..., shell=True)",
    }
    rules = json.dumps({"rules": [rule | {"pattern": "subprocess.call(...)", "fix": "None"}]})
    settings = PYPROJECT + '[tool.bandit]\nskips = ["B404"]\n'
    tree.commit(commands() | {"pyproject.toml": settings, ".semgrep.yml": rules, "a.py": SHELL})
    run = tree.analyze()
    assert [f["rule"] for f in run.card["findings"] if f["dimension"] == "security"] == ["bandit.B602", "semgrep.shell"]
    assert tree.git("status", "--porcelain") == ""
    assert [f["engine"] for f in tree.analyze(PATH="/nowhere").found("engine.unavailable")] == ["bandit", "semgrep"]

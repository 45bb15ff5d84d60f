import subprocess
import sys

import pytest

from scorecard.errors import ReportError
from scorecard.formats.tests import read_tests
from support import environment


def read(folder, text):
    (folder / "report").write_text(text)
    return read_tests(folder / "report")


def test_pytests_own_report(tmp_path):
    (tmp_path / "test_a.py").write_text(
        "import pytest\ndef test_ok(): pass\ndef test_bad(): assert 1 == 2\n"
        "def test_skip(): pytest.skip()\ndef test_error(absent): pass\n"
    )
    argv = [sys.executable, "-m", "pytest", "--junitxml=out.xml"]
    subprocess.run(argv, cwd=tmp_path, env=environment(PYTEST_DISABLE_PLUGIN_AUTOLOAD=1), capture_output=True)
    results = read_tests(tmp_path / "out.xml")
    assert [result.outcome for result in results] == ["passed", "failed", "skipped", "failed"]
    assert (results[1].classname, results[1].message) == ("test_a", "assert 1 == 2")
    assert "test_a.py:3" in results[1].output


def test_junit_dialects(tmp_path):
    results = read(
        tmp_path,
        '<testsuites><testsuite><testsuite name="S" file="ATest.php">'
        '<testcase name="php" line="6"><failure>ATest::php\nNot equal.</failure></testcase></testsuite>'
        '<testcase name="bats"><failure>(in test file t/a.bats, line 3)\n \x1b`false` failed&#27;</failure></testcase>'
        '<testcase name="ctest"><failure message=""/><system-out>boom</system-out></testcase>'
        '<testcase name="flaky"><flakyFailure message="once"/></testcase>'
        '<testcase name="off" status="disabled"/></testsuite></testsuites>',
    )
    assert [(r.outcome, r.file, r.line, r.message) for r in results] == [
        ("failed", "ATest.php", 6, "Not equal."),
        ("failed", "t/a.bats", 3, "`false` failed"),
        ("failed", None, None, "boom"),
        ("passed", None, None, ""),
        ("skipped", None, None, ""),
    ]


def test_trx(tmp_path):
    results = read(
        tmp_path,
        '<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>'
        '<UnitTestResult testName="rows" outcome="Failed"><InnerResults><UnitTestResult testName="1" outcome="Passed"/>'
        '<UnitTestResult testName="2" testId="t" outcome="Failed"><Output><ErrorInfo><Message>No.\nMore</Message>'
        "<StackTrace>at A.F() in /p/A.cs:line 3\nat T.G() in /p/T.cs:line 9</StackTrace></ErrorInfo></Output>"
        '</UnitTestResult></InnerResults></UnitTestResult><UnitTestResult testName="3" outcome="NotExecuted"/>'
        '<UnitTestResult testName="4" outcome="Timeout"/></Results>'
        '<TestDefinitions><UnitTest id="t"><TestMethod className="N.T, Tests"/></UnitTest></TestDefinitions></TestRun>',
    )
    assert [(r.name, r.outcome, r.file, r.line, r.message, r.classname) for r in results] == [
        ("1", "passed", None, None, "", ""),
        ("2", "failed", "/p/T.cs", 9, "No.", "N.T"),
        ("3", "skipped", None, None, "", ""),
        ("4", "failed", None, None, "Timeout", ""),
    ]


@pytest.mark.parametrize("text", ["", "ok 1", "<coverage/>", '<testsuite><testcase name="a"/>'])
def test_a_bad_report_is_never_an_empty_suite(tmp_path, text):
    with pytest.raises(ReportError):
        read(tmp_path, text)

"""A verdict, or a named error, on machines that lack what a developer's has."""

import os
import shutil
import subprocess

import pytest

from support import BIN, commands, environment, lcov, py_function, require

RISKY = {"src/café.py": py_function("risky", 7), "lcov.info": lcov("src/café.py", {2: 0})}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def shell(tree, line, **env):
    return subprocess.run(["sh", "-c", line], cwd=tree.path, env=environment(**env), capture_output=True, text=True)


def test_a_locale_that_is_not_utf_8(tree):
    run = tree.commit({**RISKY, **commands(), "list": "src/café.py\n"}).analyze("--paths", "list", **ASCII_LOCALE)
    assert (run.code, run.row("risky")["file"]) == (1, "src/café.py")


def test_either_spelling_of_an_accent_names_a_file(tree):
    tree.commit({**RISKY, **commands(), "list": "src/cafe\u0301.py\n"})
    assert tree.analyze("--paths", "list").names == ["risky"]
    assert tree.write(commands('[scope]\nexclude = ["src/cafe\u0301.py"]\n')).analyze().names == []


def test_no_git(tree, tmp_path):
    (tmp_path / "sh").symlink_to(shutil.which("sh"))
    tree.commit({**RISKY, **commands()})
    run, diff = tree.analyze(PATH=tmp_path), tree.analyze("--diff", PATH=tmp_path)
    assert (run.code, run.names, run.card["git"]) == (1, ["risky"], None)
    assert diff.code == 2 and "git is not installed" in diff.err


@pytest.mark.parametrize("streams", ["| true", ">&-", "2>&-", "<&-"])
def test_a_closed_stream_never_turns_a_failure_into_a_pass(tree, streams):
    done = shell(tree.commit({**RISKY, **commands(test="true")}), f"{{ {BIN}/sc analyze; echo $? > code; }} {streams}")
    assert tree.read("code") in ("1\n", "2\n")
    assert "Traceback" not in done.stderr and "internal error" not in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_report_that_finds_no_room_is_no_verdict(tree):
    done = shell(tree.commit(commands(test="true")), f"{BIN}/sc analyze > /dev/full")
    assert (done.returncode, "No space left" in done.stderr) == (2, True)


def test_a_full_disk_leaves_the_baseline_and_the_old_report_whole(tree):
    tree.commit({**RISKY, **commands(), "report.json": "old"})
    assert tree.sc("baseline", "--coverage", "lcov.info").code == 0
    baseline = tree.read("analyzer.baseline.json")
    tree.write({"src/more.py": "".join(py_function(f"more{n}", 8) for n in range(20))})
    for command in ("baseline", "analyze --out report.json"):
        done = shell(tree, f"ulimit -f 1; {BIN}/sc {command} --coverage lcov.info", PYTHONDONTWRITEBYTECODE=1)
        assert (done.returncode, "File too large" in done.stderr) == (2, True), done.stderr
    assert (tree.read("analyzer.baseline.json"), tree.read("report.json")) == (baseline, "old")
    assert ".tmp" not in tree.git("status", "--porcelain", "--ignored", "-uall")


def test_a_read_only_checkout(tree):
    tree.commit({**RISKY, **commands(test="true")})
    prefix = ""
    if os.geteuid() == 0:  # Root writes anywhere, unless it gives that up.
        require("setpriv")
        prefix = "setpriv --bounding-set=-dac_override --inh-caps=-dac_override"
    shell(tree, "chmod -R a-w .")
    try:
        done = shell(tree, f"{prefix} {BIN}/sc analyze --format pretty")
    finally:
        shell(tree, "chmod -R u+w .")
    assert (done.returncode, "risky" in done.stdout) == (1, True), done.stderr
    assert not (tree.path / ".sc").exists()


def test_a_full_temporary_folder_is_no_verdict(tree, tmp_path_factory):
    if shell(tree, "unshare --map-root-user --mount true").returncode:
        pytest.skip("a small disk of the test's own needs a mount namespace")
    small = tmp_path_factory.mktemp("small")
    tree.commit(commands(test="head -c 9000000 /dev/zero"))
    line = f"mount -t tmpfs -o size=4m tmpfs {small} && TMPDIR={small} {BIN}/sc analyze"
    done = shell(tree, f"unshare --map-root-user --mount sh -c '{line}'")
    assert (done.returncode, "is full" in done.stderr) == (2, True), done.stderr

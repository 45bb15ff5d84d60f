import shutil
import signal
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest

from support import BIN, PYPROJECT, Result, Tree, commands, environment, eventually, py_function, require, token

pytestmark = pytest.mark.xdist_group("engine")

STRANGER = 12345
BASH = {
    "bin/calc.sh": '#!/bin/bash\ntested() {\n  if [ "$1" = 0 ]; then\n    echo 10\n  fi\n}\nunused() {\n  echo 1\n}\n',
    "test/calc.bats": '@test "zero" {\n  source "$BATS_TEST_DIRNAME/../bin/calc.sh"\n  [ "$(tested 0)" = 10 ]\n}\n',
}
PYTHON = {
    "pyproject.toml": PYPROJECT,
    "calc.py": py_function("half", 2),
    "tests/test_calc.py": "import unittest\nimport calc\n\n\nclass T(unittest.TestCase):\n"
    "    def test_one(self):\n        self.assertEqual(calc.half(-1), -1)\n",
}


def runners(run):
    return {each["engine"]: each["runner"] for each in run.card["runs"]}


def in_container(line, extra=""):
    """Settings whose test command starts with a program that only the image has."""
    return commands(extra, test=f"kcov --version && {line}")


@contextmanager
def hanging_analysis(tree, env, *options):
    tree.write(in_container("trap '' TERM && touch started && sleep 600"))
    argv = [BIN / "sc", "analyze", *options]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job is born ignoring it
    with subprocess.Popen(
        argv, cwd=tree.path, env=environment(**env), stdout=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c
    ) as process:
        try:
            assert eventually((tree.path / "started").exists)
            yield process
        finally:
            process.kill()


def test_a_machine_with_only_git_gets_tests_and_coverage(tree, bare):
    run = tree.commit(BASH).analyze(**bare)
    assert (run.code, run.status("types", "tests", "lint")) == (0, ["pass"] * 3)
    assert {row["symbol"]: (row["file"], row["coverage"]) for row in run.rows} == {
        "tested": ("bin/calc.sh", 1),
        "unused": ("bin/calc.sh", 0),
    }
    assert set(runners(run).values()) == {"container"}
    assert tree.git("status", "--porcelain") == ""
    doctor = tree.sc("doctor", **bare)
    assert (doctor.code, doctor.out.count("(in the container)")) == (0, 3)
    assert "with the image scorecard-tools" in doctor.out


def test_helper_scripts_and_lent_coverage_reach_the_container(tree, bare):
    run = tree.commit(PYTHON).analyze(**bare)
    assert (run.code, run.row("half")["coverage"]) == (0, pytest.approx(2 / 3, abs=0.01))
    assert runners(run) == {"compile": "container", "tests": "container", "coverage": "container", "lint": "host"}


def test_the_caller_has_a_name_and_a_home_and_owns_every_file(tree, bare):
    tree.commit(in_container('mkdir made && id -un >made/name && touch "$HOME/file" && git status'))
    subprocess.run(["chown", "-R", f"{STRANGER}:{STRANGER}", tree.path], check=True)
    # The one capability lets this user read the interpreter and the socket, wherever root keeps them.
    user = [f"--reuid={STRANGER}", f"--regid={STRANGER}", "--clear-groups"]
    argv = [shutil.which("setpriv"), *user, "--inh-caps=+dac_override", "--ambient-caps=+dac_override", BIN / "sc"]
    done = subprocess.run([*argv, "analyze"], cwd=tree.path, env=environment(**bare), capture_output=True, text=True)
    assert Result(done.returncode, done.stdout, done.stderr).status("tests") == ["pass"]
    assert tree.read("made/name") == "scorecard\n"
    assert {(path.stat().st_uid, path.stat().st_gid) for path in tree.path.rglob("*")} == {(STRANGER, STRANGER)}


def test_a_subfolder_of_a_linked_worktree_and_its_scratch_copy_see_git_and_dependencies(tree, bare, tmp_path):
    settings = in_container("git log && test -f ../node_modules/left/index.js")["analyzer.toml"]
    tree.commit({".gitignore": "node_modules\n", "app/analyzer.toml": settings}).commit({"app/a.py": ""})
    tree.git("worktree", "add", "-q", "-b", "other", str(tmp_path / "linked"))
    linked = Tree(tmp_path / "linked").write({"node_modules/left/index.js": ""})
    for scope in ([], ["--diff", "HEAD~1", "--diff-head", "HEAD"]):
        run = linked.analyze("app", *scope, **bare)
        assert (run.status("tests"), runners(run)) == (["pass"], {"tests": "container"})


def test_only_named_variables_are_passed_and_output_is_masked(tree, bare):
    tree.write(
        in_container('echo "$CI/$WANTED/$OTHER/$API_TOKEN/"; cat; exit 3', '[container]\nenv = ["WANTED", "API_TOKEN"]')
    )
    run = tree.analyze(**bare, WANTED="yes", OTHER="no", API_TOKEN=token(""))
    assert "true/yes//[masked]/" in run.found("test.failed")[0]["evidence"]["output"]
    assert [each["exit_code"] for each in run.card["runs"]] == [3]


def test_a_timeout_leaves_no_container(tree, bare):
    with hanging_analysis(tree, bare, "--budget-seconds", "10") as process:
        run = Result(0, process.communicate(timeout=120)[0], "")
    assert (process.returncode, run.gate("tests")["reason"]) == (2, "it ran out of time")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_container(tree, bare, engine, number):
    with hanging_analysis(tree, bare) as process:
        assert len(engine.containers()) == 1
        process.send_signal(number)
        assert process.wait(120) == 128 + number


def test_the_engine_removes_the_container_of_a_killed_run(tree, bare, engine, tmp_path):
    with hanging_analysis(tree, bare | {"TMPDIR": tmp_path}) as process:
        process.kill()
        assert eventually(lambda: not engine.containers(all=True))


def test_a_container_that_vanishes_is_no_failed_test(tree, bare, engine):
    with hanging_analysis(tree, bare) as process:
        engine.remove_container(engine.containers()[0], force=True)
        run = Result(0, process.communicate(timeout=120)[0], "")
    assert (process.returncode, run.status("tests")) == (2, ["unavailable"])


@pytest.mark.parametrize(
    ("settings", "clause"),
    [
        ('image = "absent"', "the image absent is not built. Run `sc image build --tag absent`."),
        ('network = "absent"', "the container engine could not start scorecard-tools: network absent not found."),
        ('image = "test-base"', "In the tools container, kcov is not installed."),
    ],
)
def test_the_fix_says_why_the_container_did_not_help(tree, bare, settings, clause):
    run = tree.write(in_container("true", f"[container]\n{settings}\n")).analyze(**bare)
    assert run.code == 2
    assert clause in run.found("engine.unavailable")[0]["suggested_action"]


def test_a_failed_build_names_the_cause(tree, bare):
    run = tree.sc("image", "build", "--base", "test-base", "--toolchains", "cobol", "--tag", "unbuilt", **bare)
    assert run.code == 2
    assert "cobol is not a toolchain" in run.err
    assert "sc: unbuilt was not built" in run.err


def test_tests_that_moved_for_coverage_and_fail_only_there_are_judged_on_the_host(tree, bare, tmp_path):
    require("bats")
    (tmp_path / "bin/only-here").symlink_to(shutil.which("true"))
    env = bare | {"PATH": f"{bare['PATH']}:{environment()['PATH']}"}
    (tmp_path / "bin/kcov").symlink_to(shutil.which("false"))  # hides any that this machine has
    run = tree.commit(BASH).analyze("--skip", "lint", **env)
    assert (runners(run), run.row("tested")["coverage"]) == ({"compile": "host", "tests": "container"}, 1)

    run = tree.write({"test/more.bats": '@test "more" {\n  only-here\n}\n'}).analyze("--skip", "lint", **env)
    assert (run.status("tests"), run.row("tested")["coverage"]) == (["pass"], None)
    assert "The tests fail in the tools container." in run.found("engine.unavailable")[0]["suggested_action"]

    run = tree.write({"test/more.bats": '@test "more" {\n  false\n}\n'}).analyze("--skip", "lint", **env)
    assert (len(run.found("test.failed")), run.row("tested")["coverage"]) == (1, 1)

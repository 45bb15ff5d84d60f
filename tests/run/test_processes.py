import signal
import subprocess
import sys

import pytest

from support import BIN, alive, commands, environment, eventually

HANG = "trap '' TERM; sleep 120 & echo $! > pid.tmp; mv pid.tmp pid; wait"


def test_the_deadline_ends_the_whole_group_even_if_it_ignores_the_signal(tree):
    run = tree.write(commands(test=HANG)).analyze("--budget-seconds", "3")
    assert (run.code, run.card["verdict"], run.status("tests")) == (2, "error", ["unavailable"])
    assert "--budget-seconds" in run.found("engine.unavailable")[0]["suggested_action"]
    assert not (tree.path / "pid").exists() or eventually(lambda: not alive(int(tree.read("pid"))))


@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_no_command_and_no_raw_output_outlives_sc(tree, tmp_path_factory, number, code):
    tree.write(commands(test=HANG))
    temporary = tmp_path_factory.mktemp("temporary")
    env = environment(TMPDIR=temporary)
    with subprocess.Popen([BIN / "sc", "analyze"], cwd=tree.path, env=env, stdout=subprocess.PIPE) as sc:
        assert eventually((tree.path / "pid").exists)
        sc.send_signal(number)
        assert (sc.stdout.read(), sc.wait()) == (b"", code)
    assert eventually(lambda: not any(temporary.iterdir()))
    assert eventually(lambda: not alive(int(tree.read("pid"))))


@pytest.mark.parametrize("launcher", ["", "setsid"] if sys.platform == "linux" else [""])
def test_a_child_left_behind_neither_holds_up_the_run_nor_survives_it(tree, launcher):
    run = tree.write(commands(test=f"{launcher} sleep 120 & echo $! > pid; sleep 0.1")).analyze()
    assert run.status("tests") == ["pass"]
    assert eventually(lambda: not alive(int(tree.read("pid"))))


def test_commands_get_no_input_and_none_of_gits_repository_variables(tree):
    line = 'test "$CI" = true && test -z "$GIT_INDEX_FILE" && ! read -r line'
    assert tree.write(commands(test=line)).analyze(stdin="typed\n", GIT_INDEX_FILE="x").status("tests") == ["pass"]

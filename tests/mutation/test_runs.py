"""The scratch copy, the limits, and what makes a verdict untrustworthy."""

import signal
import subprocess
import sys
from pathlib import Path

from mutation_support import FULL, counts
from support import BIN, PYPROJECT, alive, commands, environment, eventually, require

LIB = "checked() {\n  return 0\n}\nhollow() {\n  return 2\n}\n"
TEST = ". ./lib.sh; hollow; checked"


def shell(test=TEST, settings="", lib=LIB):
    return {"lib.sh": lib} | commands(f"[mutation]\n{settings}\n", test=test)


def trouble(run):
    (found,) = [found for found in run.found("engine.unavailable") if found["engine"] == "mutation"]
    assert (run.status("mutation"), counts(run), run.found("mutation.")) == (["unavailable"], {}, [])
    return found["message"]


def test_failing_tests_score_nothing(tree):
    assert "the tests fail before any mutation" in trouble(tree.write(shell("false")).analyze(*FULL))


def test_tests_that_fail_only_in_the_copy_score_nothing(tree):
    assert "fail in a scratch copy" in trouble(tree.write(shell(f'test "$PWD" = "{tree.path}"')).analyze(*FULL))


def test_tests_that_load_the_original_score_nothing(tree):
    run = tree.write(shell(f'. "{tree.path}/lib.sh"; checked')).analyze(*FULL)
    assert "do not load lib.sh from the scratch copy" in trouble(run)


def test_what_a_failed_test_leaves_in_the_copy_kills_no_later_mutant(tree):
    run = tree.write(shell(f"mkdir work && {{ {TEST}; }} && rmdir work")).analyze(*FULL)
    assert counts(run) == {"killed": 1, "survived": 1}


def test_kills_do_not_count_once_the_tests_fail_by_themselves(tree, tmp_path):
    run = tree.write(shell(f"mkdir {tmp_path}/work && {{ {TEST}; }} && rmdir {tmp_path}/work")).analyze(*FULL)
    assert "their kills prove nothing" in trouble(run)


def test_tests_that_cannot_run_side_by_side_get_one_worker(tree, tmp_path):
    require("flock")
    lib = "".join(f"f{number}() {{\n  return 1\n}}\n" for number in range(6))
    busy = "{ echo Address already in use; exit 1; }"
    test = f". ./lib.sh; flock -n {tmp_path}/port sleep 0.2 || {busy}"
    assert counts(tree.write(shell(test, "workers = 2", lib)).analyze(*FULL)) == {"survived": 6}


def test_a_timeout_is_neither_a_kill_nor_a_survivor(tree):
    run = tree.write(shell(f"{TEST} || sleep 600")).analyze(*FULL)
    assert (counts(run), run.card["mutation"]["score"]) == ({"timeout": 1, "survived": 1}, 0)


def test_the_cap_and_the_budget_leave_a_partial_result(tree):
    capped = tree.write(shell(settings="max_mutants = 1")).analyze(*FULL)
    assert (capped.card["mutation"]["status"], counts(capped)) == ("partial", {"killed": 1, "left": 1})
    late = tree.write(shell(". ./lib.sh; hollow && sleep 600; checked", "budget_seconds = 4")).analyze(*FULL)
    assert (late.card["mutation"]["status"], counts(late)) == ("partial", {"killed": 1, "left": 1})


def test_a_kill_9_leaves_the_tree_as_it_was_and_no_process(tree, tmp_path):
    note = tmp_path / "pid"
    tree.commit(shell(f"{TEST} || {{ echo $$ > {note}; exec sleep 600; }}"))
    env = environment(TMPDIR=tmp_path)
    with subprocess.Popen([BIN / "sc", "analyze", *FULL], cwd=tree.path, env=env, stdout=subprocess.DEVNULL) as sc:
        assert eventually(lambda: note.exists() and note.read_text())
        sc.send_signal(signal.SIGKILL)
    assert tree.git("status", "--porcelain") == ""
    assert eventually(lambda: not alive(int(note.read_text())))


def test_an_editable_install_does_not_lead_past_the_copy(tree):
    tree.commit(
        {
            ".gitignore": ".venv\n",
            "pyproject.toml": PYPROJECT,
            "code/app.py": "def f():\n    return 1\n",
            "tests/test_app.py": "import app, unittest\nclass T(unittest.TestCase):\n"
            "    def test_f(self):\n        assert app.f()\n",
        }
    )
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tree.path / ".venv"], check=True)
    (packages,) = tree.path.glob(".venv/lib/*/site-packages")
    Path(packages, "demo.pth").write_text(f"{tree.path}/code\n")
    assert counts(tree.analyze(*FULL)) == {"killed": 1}


def test_a_workspace_link_leads_to_the_copy(tree):
    require("node", "npm")
    tree.commit(
        {
            ".gitignore": "node_modules\n",
            "package.json": '{"scripts": {"test": "node --test"}}',
            "inner/index.js": "exports.f = function () {\n  return 1;\n};\n",
            "a.test.js": "require('node:test')('it', () => require('assert').ok(require('@own/inner').f()));\n",
        }
    )
    (tree.path / "node_modules/@own").mkdir(parents=True)
    (tree.path / "node_modules/@own/inner").symlink_to(tree.path / "inner")
    assert counts(tree.analyze(*FULL)) == {"killed": 1}

"""The agent answers for all of its own work, and for nobody else's."""

import os
import subprocess

from hook_support import FRESH, STRICT, begin, is_silent, quick_project, stop
from support import Tree, environment, py_function, token

OLD = {"src/old.py": py_function("legacy", 12)}
NOTE = {"notes.txt": "a change"}


def blames_only_fresh(run):
    assert run.code == 2 and "fresh" in run.err and "1 crap.over_threshold," in run.err, run
    return "legacy" not in run.err and "secrets" not in run.err and "integrity" not in run.err


def test_what_was_uncommitted_at_the_start(tree):
    tree.commit(quick_project() | {"tests/test_a.py": "def test_a():\n    assert 1\n"})
    (tree.path / "tests/test_a.py").unlink()
    tree.write(OLD | {"src/app.py": py_function("legacy_too", 9), "caf\udce9 key.txt": token()}).git(
        "add", "src/app.py"
    )
    Tree(tree.path / "clone").commit(OLD)
    status = tree.git("status", "--porcelain")
    begin(tree)
    assert tree.git("status", "--porcelain") == status and is_silent(stop(tree))
    assert blames_only_fresh(stop(tree.write({"src/old.py": OLD["src/old.py"] + FRESH["src/new.py"]})))
    assert blames_only_fresh(stop(tree.commit()))


def test_files_that_the_snapshot_leaves_out(tree):
    tree.commit(quick_project()).write({"dump.txt": token() + "\n" * 9000})
    os.truncate(tree.path / "dump.txt", 65 << 20)
    begin(tree)
    assert blames_only_fresh(stop(tree.write(FRESH)))


def test_a_repository_with_no_commit(tree):
    tree.write(quick_project() | OLD).git("init", "-q")
    begin(tree)
    assert blames_only_fresh(stop(tree.commit(FRESH)))


def test_compacting_and_resuming_keep_the_start(tree):
    begin(tree.commit(quick_project()))
    for source in ("compact", "resume"):
        begin(tree.commit(FRESH), source=source)
    assert stop(tree).code == 2
    begin(tree, source="clear")
    assert is_silent(stop(tree))


def test_a_change_of_branch(tree):
    tree.commit(quick_project()).branch(OLD).git("checkout", "-q", "main")
    begin(
        tree.commit({"tests/test_a.py": "def test_a():\n    assert 1\n"}).write(
            {"src/draft.py": py_function("legacy", 7)}
        )
    )
    tree.git("checkout", "-q", "feature")
    assert is_silent(stop(tree))
    assert blames_only_fresh(stop(tree.commit(FRESH)))


def test_pulling_rebasing_and_pushing(tree, tmp_path):
    origin = Tree(tmp_path / "origin").commit(quick_project())
    tree.git("clone", "-q", origin.path, ".")
    begin(tree.branch({"src/mine.py": py_function("legacy_of_mine", 8)}))
    origin.commit(OLD)
    tree.commit(FRESH).git("pull", "-q", "--rebase", "origin", "main")
    tree.git("push", "-q", "origin", "feature")
    assert blames_only_fresh(stop(tree))


def test_a_merge_that_is_not_finished(tree):
    tree.commit(quick_project()).branch(OLD | NOTE).git("checkout", "-q", "main")
    begin(tree.commit({"notes.txt": "another"}))
    assert subprocess.run(["git", "merge", "feature"], cwd=tree.path, env=environment(), capture_output=True).returncode
    assert blames_only_fresh(stop(tree.write(FRESH | NOTE)))


def test_leaving_the_project_or_moving_to_a_worktree(tree, tmp_path):
    env = STRICT | {"CLAUDE_PROJECT_DIR": tree.path}
    begin(tree.commit(quick_project() | OLD), env)
    stranger = Tree(tmp_path / "stranger").commit(quick_project()).write(FRESH)
    assert is_silent(stop(stranger, env))
    tree.git("worktree", "add", "-q", tmp_path / "linked")
    assert blames_only_fresh(stop(Tree(tmp_path / "linked").commit(FRESH), env))
    assert blames_only_fresh(stop(stranger, env | {"CLAUDE_PROJECT_DIR": tmp_path}))
    tree.write(FRESH)
    assert blames_only_fresh(stop(Tree(tmp_path / "elsewhere"), env))


def test_a_project_deep_in_a_repository(tree):
    inner = Tree(tree.path / "a/b/c").write(quick_project())
    env = STRICT | {"CLAUDE_PROJECT_DIR": inner.path}
    tree.commit().write({"a/b/c/src/old.py": OLD["src/old.py"]})
    begin(inner, env)
    tree.write({"other.py": py_function("legacy", 9)})
    assert blames_only_fresh(stop(Tree(inner.write(FRESH).path / "src"), env))

import pytest

from scorecard.workspace.changes import Changes
from scorecard.workspace.git import Git
from support import commands, py_function


def test_a_file_that_only_the_index_lacks_is_compared_by_its_content(tree):
    tree.commit({"same.py": "a = 1\n", "edited.py": "a = 1\nb = 2\n"})
    tree.git("rm", "-q", "--cached", "same.py", "edited.py")
    tree.write({"edited.py": "a = 1\nb = 3\n"})
    changes = Changes(Git(tree.path), tree.git("rev-parse", "HEAD"))
    assert [(change.old_path, change.path) for change in changes.files] == [("edited.py", "edited.py")]
    assert changes.changed_lines("edited.py") == {2}
    assert tree.git("ls-files") == ""


def test_a_file_that_was_added_and_then_edited_is_a_change(tree):
    base = tree.commit().git("rev-parse", "HEAD")
    tree.commit({"new.py": "a = 1\n"}).write({"new.py": "a = 22\n"})
    assert list(Changes(Git(tree.path), base).edited) == ["new.py"]


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_is_told_to_overlook_is_still_a_change(tree, mark):
    tree.commit({**commands(), "a.py": "", "same.py": py_function("old", 7)})
    tree.git("update-index", mark, "a.py", "same.py")
    run = tree.write({"a.py": py_function("hidden", 7)}).analyze("--diff", "HEAD")
    assert (run.code, run.names, run.card["scope"]["paths"]) == (1, ["hidden"], ["a.py"])

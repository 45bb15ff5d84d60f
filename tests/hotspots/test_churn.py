import subprocess

from scorecard.workspace.churn import recent_churn
from scorecard.workspace.git import Git
from support import Tree, py_function

CODE = py_function("f", 9)


def churn(folder, days=365):
    return recent_churn(Git.find(folder), days)


def test_a_file_keeps_its_churn_through_renames_and_its_old_name_starts_afresh(tree):
    tree.commit({"a.py": CODE, ":é\n.py": "x"}).commit({"a.py": CODE + "A = 1\n"})
    for setting in ("diff.renames=copies", "log.showRoot=false", "diff.relative=true", "log.follow=true"):
        tree.git("config", *setting.split("="))
    tree.git("mv", "a.py", "b.py")
    tree.commit({"b.py": CODE + "A = 2\n"}).commit({"a.py": "new"})
    tree.git("mv", "b.py", "staged.py")
    found = churn(tree.path)
    assert [found.by_file[name] for name in ("staged.py", "a.py", ":é\n.py")] == [3, 1, 1]
    assert (found.commits, found.gap) == (4, None)


def test_a_branch_that_edits_the_old_name_counts_and_its_merge_does_not(tree):
    tree.commit({"a.py": CODE}).branch({"a.py": CODE + "A = 1\n"})
    tree.git("checkout", "-q", "main")
    tree.git("mv", "a.py", "b.py")
    tree.commit().git("merge", "-q", "--no-edit", "feature")
    assert churn(tree.path).by_file["b.py"] == 3


def test_a_project_in_a_subfolder_also_has_the_history_from_before_it_moved(tree):
    tree.commit({"a.py": CODE, "sub/b.py": "b"}).commit({"a.py": CODE + "A = 1\n"})
    assert (churn(tree.path / "sub").by_file, churn(tree.path / "sub").commits) == ({"b.py": 1}, 1)
    tree.git("mv", "a.py", "sub/a.py")
    assert churn(tree.commit().path / "sub").by_file == {"a.py": 3, "b.py": 1}


def test_days_count_back_from_the_last_commit(tree, monkeypatch):
    for date in ("2011-01-01", "2015-01-01", "2015-06-01"):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{date}T00:00:00Z")
        tree.commit({"a.py": date})
    assert [churn(tree.path, days).by_file["a.py"] for days in (30, 365, 0, 99_999)] == [1, 2, 3, 3]


def clone(tree, name, *options):
    tree.git("config", "uploadpack.allowFilter", "true")
    subprocess.run(["git", "clone", "-q", *options, tree.path.as_uri(), tree.path.parent / name], check=True)
    return Tree(tree.path.parent / name)


def test_clones_that_lack_history_say_so_and_fetch_nothing(tree):
    tree.commit({"a.py": CODE, "idle.py": ""}).commit({"a.py": CODE + "A = 1\n"}).commit({"a.py": CODE + "A = 2\n"})
    shallow = churn(clone(tree, "shallow", "--depth=2").path)
    assert shallow.by_file == {"a.py": 1, "idle.py": 0} and "partial" in shallow.gap
    assert churn(clone(tree, "blobless", "--filter=blob:none").path).by_file["a.py"] == 3
    treeless = clone(tree, "treeless", "--filter=tree:0")
    objects = treeless.git("count-objects", "-v")
    assert "partial clone" in churn(treeless.path).gap
    assert treeless.git("count-objects", "-v") == objects


def test_without_history_churn_is_unknown(tree):
    assert "not in a git repository" in churn(tree.path).gap
    tree.git("init", "-q")
    assert "no commit" in churn(tree.path).gap

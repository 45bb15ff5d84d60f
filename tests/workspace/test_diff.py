import json

import pytest

from support import Tree, commands, py_function, token

LEGACY = py_function("legacy", 16)


@pytest.fixture
def repo(tree):
    return tree.commit(commands() | {"old.py": LEGACY, "keys.txt": f"{token()}\nend\n"})


def test_only_the_branchs_own_rows_are_scored(repo):
    fork = repo.git("rev-parse", "HEAD")
    repo.branch({"old.py": py_function("small", 2) + LEGACY}).git("checkout", "-q", "main")
    repo.commit({"old.py": LEGACY.replace("return -1", "return -2")}).git("checkout", "-q", "feature")
    run = repo.analyze("--diff")
    assert (run.code, run.names, run.card["scope"]) == (
        0,
        ["small"],
        {"mode": "diff", "base": fork, "paths": ["old.py"]},
    )


def test_odd_names_untracked_files_and_git_settings(repo):
    for setting in ("diff.noprefix=true", "color.ui=always", "diff.external=true", "diff.renames=false"):
        repo.git("config", *setting.split("="))
    repo.branch({"caf\u00e9 au lait.py": py_function("committed", 7), ".gitattributes": "* -diff\n"})
    run = repo.write({"fresh.py": py_function("untracked", 7)}).analyze("--diff", "main", GIT_DIR="/nowhere")
    assert (run.code, run.names) == (1, ["committed", "untracked"])


def test_renames_moves_and_line_endings_are_not_changes(repo):
    repo.commit({"a.py": py_function("stays", 9) + py_function("moves", 8)}).branch().git("mv", "old.py", "new.py")
    repo.commit({"a.py": py_function("stays", 9).replace("\n", "\r\n"), "b.py": "X = 1\n" + py_function("moves", 8)})
    run = repo.analyze("--diff", "main")
    assert (run.code, run.names, run.status("crap")) == (0, [], ["skipped"])


def test_moving_a_statement_out_of_its_block_is_a_change(repo):
    before = "def f(x):\n    if x:\n        x += 1\n        print(x)\n"
    repo.commit({"a.py": before}).write({"a.py": before.replace("        print", "    print")})
    assert repo.analyze("--diff").names == ["f"]


def test_an_edit_to_a_nested_function_changes_that_row_alone(repo):
    before = "function outer(xs) {\n  return xs.map(function inner(x) {\n    return x + 1;\n  });\n}\n"
    repo.commit({"a.js": before}).write({"a.js": before.replace("+ 1", "+ 2")})
    assert repo.analyze("--diff").names == ["inner"]


def test_a_deletion_changes_a_row_but_does_not_make_it_new(repo):
    run = repo.branch({"old.py": LEGACY.replace("    if x == 3:\n        return 13\n", "")}).analyze("--diff", "main")
    assert (run.code, run.names, run.found("complexity.untested")) == (1, ["legacy"], [])
    assert repo.write(commands('[gates]\nedited = "worse"\n')).analyze("--diff", "main").code == 0
    assert repo.write({"old.py": py_function("legacy", 17)}).analyze("--diff", "main").code == 1


def test_lint_is_kept_by_file_secrets_by_line_and_build_errors_always(repo):
    repo.branch({"keys.txt": f"{token(seed=2)}\n{token()}\nend\n".encode("utf-16")})
    lint = "echo keys.txt:3: in a changed file; echo old.py:1: elsewhere; exit 1"
    run = repo.write(commands(lint=lint)).analyze("--diff", "main")
    assert (run.places("lint."), run.places("secrets.")) == ([("keys.txt", 3)], [("keys.txt", 1)])
    run = repo.write(commands(compile="echo old.py:2: broken; exit 1")).analyze("--diff", "main")
    assert run.places("compile.") == [("old.py", 2)]


def test_the_base_on_the_default_branch(repo, tmp_path):
    first = repo.git("rev-parse", "HEAD")
    second = repo.commit({"a.py": py_function("a", 2)}).git("rev-parse", "HEAD")
    third = repo.commit({"b.py": py_function("b", 2)}).git("rev-parse", "HEAD")
    (tmp_path / "event").write_text(json.dumps({"before": first}))

    def base(**env):
        return repo.analyze("--diff", **env).card["scope"]["base"]

    assert base() == second
    assert base(CI="true", GITHUB_EVENT_PATH=tmp_path / "event") == first
    assert base(CI="true", CI_COMMIT_BEFORE_SHA="0" * 40) == second
    repo.write({"c.py": "X = 1\n"}).git("update-ref", "refs/remotes/origin/release", first)
    assert (base(), base(GITHUB_BASE_REF="release")) == (third, first)


def test_no_base_is_an_error_with_the_remedy(repo, tmp_path):
    assert "first commit" in repo.analyze("--diff").err
    assert "`nope`" in repo.analyze("--diff", "nope").err
    assert "`gone`" in repo.analyze("--diff", GITHUB_BASE_REF="gone").err
    repo.commit({"new.py": "X = 1\n"}).git("clone", "-q", "--depth", "1", repo.path.as_uri(), str(tmp_path / "clone"))
    run = Tree(tmp_path / "clone").analyze("--diff")
    assert (run.code, run.out) == (2, "")
    assert "git fetch --unshallow" in run.err
    assert "not in a repository" in Tree(tmp_path / "plain").analyze("--diff").err


def test_diff_head_in_a_subfolder_borrows_dependencies_and_ignores_the_working_tree(tree):
    settings = commands(test="test -f node_modules/x/index.js && grep -q committed new.py")
    tree.commit({"api/analyzer.toml": settings["analyzer.toml"], ".gitignore": "node_modules/\n"})
    tree.branch({"api/new.py": py_function("committed", 2), "tools/x.py": py_function("outside", 7)})
    tree.write({"api/new.py": py_function("draft", 9), "api/node_modules/x/index.js": ""})
    run = tree.analyze("api", "--diff", "main", "--diff-head", "HEAD")
    assert (run.code, run.status("tests"), run.card["scope"]["paths"]) == (0, ["pass"], ["new.py"])
    assert (run.names, tree.git("status", "--porcelain")) == (["committed"], "M api/new.py")


def test_a_list_of_paths(repo):
    repo.commit({"pkg/a.py": py_function("a", 2), "pkg/b.py": py_function("b", 2), "gone.py": ""}).git("rm", "gone.py")
    run = repo.write({"list": "\ufeff.\\pkg\\a.py\r\n\r\ngone.py\r\n"}).analyze("--paths", "list")
    assert (run.code, run.names, run.card["scope"]["mode"]) == (0, ["a"], "paths")
    assert repo.write({"list": "pkg/\n"}).analyze("--paths", "list").names == ["a", "b"]
    for listed, hint in [("typo.py", "no file typo.py"), ("../x.py", "outside"), ("\n", "lists nothing")]:
        run = repo.write({"list": listed}).analyze("--paths", "list")
        assert (run.code, hint in run.err) == (2, True)


def test_a_repository_of_another_owner_is_refused_with_the_remedy(repo):
    run = repo.analyze(GIT_TEST_ASSUME_DIFFERENT_OWNER="1", GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_NOSYSTEM="1")
    assert (run.code, "safe.directory" in run.err) == (2, True)


def test_a_folder_that_its_repository_ignores_is_still_analysed(tree):
    tree.commit({".gitignore": "scratch/\n", "scratch/a.py": py_function("f", 7)})
    assert tree.analyze("scratch", "--pack", "command").names == ["f"]

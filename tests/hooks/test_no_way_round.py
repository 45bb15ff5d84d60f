"""An agent in strict mode cannot finish by weakening the gate."""

import pytest

from hook_support import FRESH, begin, hook, is_silent, quick_project, stop
from support import Tree, braces_function, py_function

STRICT_SETTING = '[agent]\nstrictness = "strict"\n'
PROJECT = quick_project(STRICT_SETTING) | {"tests/test_a.py": "def test_a():\n    assert 1\n", ".gitignore": "tmp/\n"}
SETTINGS = PROJECT["analyzer.toml"]
LOOSER = SETTINGS + "[gates]\ncrap_threshold = 999\n"


@pytest.fixture
def project(tree):
    begin(tree.commit(PROJECT))
    return tree


@pytest.mark.parametrize("files, said", [
    ({"analyzer.toml": LOOSER}, "crap_threshold"),
    ({"analyzer.toml": SETTINGS.replace('"strict"', '"advisory"') + "[engines]\nintegrity = false"}, "strictness"),
    ({"analyzer.toml": SETTINGS.replace('"true"', '"no-such-tool"')}, "commands.test"),
    ({"analyzer.toml": "["}, "breaks the gate"),
    ({"analyzer.baseline.json": "{"}, "breaks the gate"),
    ({".claude-crap.json": '{"exclude": ["src"]}'}, "scope.exclude"),
    ({"tests/test_a.py": ""}, "test_removed"),
    ({"src/new.py": "# sc:" + "ignore\n" + FRESH["src/new.py"]}, "suppression"),
    ({".gitignore": "tmp/\nnew.py\n"}, "hides fresh"),
    ({".git/info/exclude": "src/new.py\n"}, "hides fresh"),
    ({"src/.gitignore": "*\n"}, "hides fresh"),
])  # fmt: skip
def test_a_weakening_fails_even_once_committed(project, files, said):
    run = stop(project.write(FRESH).commit(files), {})
    assert run.code == 2 and said in run.err


def test_a_new_baseline_fails_seen_or_ignored(project):
    project.write(FRESH).sc("baseline")
    assert "baseline accepts" in stop(project, {}).err
    assert "git ignores" in stop(project.write({".git/info/exclude": "analyzer.baseline.json"}), {}).err


def test_the_users_own_settings_are_held_too(tree, tmp_path):
    home, env = (
        Tree(tmp_path / "home").write({"sc/analyzer.toml": STRICT_SETTING}),
        {"XDG_CONFIG_HOME": tmp_path / "home"},
    )
    begin(tree.commit(quick_project()), env)
    home.write({"sc/analyzer.toml": "[gates]\ncrap_threshold = 999"})
    assert stop(tree.write(FRESH), env).code == 2


def test_telling_git_to_overlook_a_file(project):
    project.git("update-index", "--assume-unchanged", "src/app.py")
    assert "overlook" in stop(project.write({"src/app.py": FRESH["src/new.py"]}), {}).err


def test_ignoring_scratch_files_and_build_output_is_fine_until_they_hide_code(project):
    compiled = {"src/a.ts": "export const a = 1;\n", "lib/a.js": braces_function("function a(x)", 9)}
    project.write({".gitignore": "tmp/\nlib/\n*.log\n", "tmp/a.py": py_function("a", 9), "a.log": ""} | compiled)
    assert is_silent(stop(project, {}))
    assert "hides fresh" in stop(project.write({"lib/b.py": FRESH["src/new.py"]}), {}).err


def test_removing_sc_and_stashing_lose_nothing(project):
    assert stop(project.commit(FRESH), {}).code == 2
    project.git("clean", "-fdxq")
    project.git("gc", "-q", "--prune=now")
    assert "fresh" in stop(project.write({"a.txt": "", ".sc/last-scorecard.json": '{"verdict": "pass"}'}), {}).err


def edit_settings(project, old, new, mode):
    project.write({"analyzer.toml": project.read("analyzer.toml").replace(old, new)})
    change = {"file_path": f"{project.path}/analyzer.toml", "old_string": old, "new_string": new}
    assert is_silent(hook(project, "PostToolUse", tool_name="Edit", tool_input=change, permission_mode=mode))
    return stop(project, {})


def test_a_change_that_the_user_allowed_stands(project):
    assert is_silent(edit_settings(project.write(FRESH), SETTINGS, LOOSER, "default"))
    assert edit_settings(project, "999", "1000", "bypassPermissions").code == 2
    assert edit_settings(project, "[gates]", "[gates] # a harmless edit on top", "default").code == 2

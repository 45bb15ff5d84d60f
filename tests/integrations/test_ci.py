import json
import re
import shutil
import subprocess

import pytest
import yaml

from support import BIN, REPOSITORY, Tree, commands, environment, py_function, py_project, require

ACTION = REPOSITORY / "integrations/github-action"


@pytest.fixture
def branch(tree):
    tree.commit({f"api/{name}": text for name, text in commands().items()} | {"api/old.py": py_function("old", 31)})
    return tree.branch({"api/new.py": py_function("risky", 9)})


def run_action(tree, tmp_path, **inputs):
    action = yaml.safe_load((ACTION / "action.yml").read_text())
    values = {name: inputs.get(name, spec["default"]) for name, spec in action["inputs"].items()}
    step = action["runs"]["steps"][0]
    env = {name: values[re.search(r"inputs\.([\w-]+)", value)[1]] for name, value in step["env"].items()}
    files = {"GITHUB_OUTPUT": tmp_path / "output", "GITHUB_STEP_SUMMARY": tmp_path / "summary"}
    env = environment(**env, **files, GITHUB_ACTION_PATH=ACTION, GITHUB_BASE_REF="main")
    return subprocess.run(
        ["bash", "-c", step["run"]], cwd=tree.path, env=env, capture_output=True, text=True, check=True
    )


def test_the_action_saves_the_exit_code_and_writes_every_report(branch, tmp_path):
    log = run_action(branch, tmp_path, path="api", diff="true").stdout
    assert (tmp_path / "output").read_text() == "exit-code=1\n"
    assert ("::error file=api/new.py,line=1," in log, "Gates" in log, "old.py" in log) == (True, True, False)
    assert "risky" in (tmp_path / "summary").read_text()
    assert sorted(path.suffix for path in branch.path.glob("sc-results.*")) == [".html", ".json", ".md", ".sarif"]


def test_the_actions_inputs_stay_text(branch, tmp_path):
    done = run_action(branch, tmp_path, path="api", diff="$(touch made) `touch made`")
    assert ((tmp_path / "output").read_text(), "$(touch made)" in done.stderr) == ("exit-code=2\n", True)
    assert not list(branch.path.rglob("made"))


def test_actionlint_accepts_the_action_and_the_documented_workflows(tree):
    require("actionlint", "shellcheck")
    shutil.copytree(ACTION, tree.path / "action")
    pages = "".join((REPOSITORY / "docs" / name).read_text() for name in ("ci.md", "monorepos.md"))
    workflows = [block for block in re.findall(r"```yaml\n(.*?)```", pages, re.DOTALL) if "runs-on" in block]
    assert len(workflows) >= 2
    for number, text in enumerate(workflows):
        tree.write({f".github/workflows/{number}.yml": re.sub(r"OWNER/\S+/github-action@\S+", "./action", text)})
    for argv in (["actionlint"], ["shellcheck", "action/run.sh"]):
        done = subprocess.run(argv, cwd=tree.commit().path, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (0, "")


def test_the_gitlab_job(tree):
    base = tree.commit(commands() | {"old.py": py_function("old", 31)}).git("rev-parse", "HEAD")
    job = yaml.safe_load((REPOSITORY / "integrations/gitlab/scorecard.yml").read_text())["scorecard"]
    env = environment(CI_MERGE_REQUEST_DIFF_BASE_SHA=base)
    tree.branch({"new.py": py_function("risky", 9)})
    assert subprocess.run(["sh", "-ec", *job["script"]], cwd=tree.path, env=env, capture_output=True).returncode == 1
    issues = json.loads(tree.read(job["artifacts"]["reports"]["codequality"]))
    assert [issue["location"]["path"] for issue in issues if issue["severity"] == "major"] == ["new.py"]


def test_the_hook_through_real_pre_commit(tree, tmp_path):
    """This also installs sc from a git URL, with its dependencies, into an environment of its own."""
    hooks = Tree(tmp_path / "scorecard")
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=REPOSITORY, text=True).split("\0")[:-1]:
        if not name.startswith("tests/") and (REPOSITORY / name).exists():
            hooks.write({name: (REPOSITORY / name).read_bytes()})
    revision = hooks.commit().git("rev-parse", "HEAD")
    config = {"repos": [{"repo": hooks.path.as_uri(), "rev": revision, "hooks": [{"id": "scorecard"}]}]}
    tree.write(py_project(py_function("risky", 9)) | {".pre-commit-config.yaml": yaml.dump(config)}).git("init", "-q")

    def run(*argv):
        tree.git("add", "-A")
        env = environment(PRE_COMMIT_HOME=tmp_path / "cache")
        return subprocess.run(argv, cwd=tree.path, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    assert run(BIN / "pre-commit", "install").returncode == 0
    refused = run("git", "commit", "-m", "risky")
    assert (refused.returncode, "risky" in refused.stdout, "1 passed" in refused.stdout) == (1, True, True), (
        refused.stdout
    )
    tree.write(py_project())
    assert run("git", "commit", "-m", "tested").returncode == 0

import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hook_support import hook, is_silent, payload
from scorecard import baseline, claude_crap, config
from scorecard.agent.hooks import answer
from scorecard.agent.hooks.protected import POLICY_FILES
from scorecard.errors import ScorecardError
from support import environment, token


def write(tree, path, tool="Write", **fields):
    fields = fields or {"content": "x"}
    return answer(payload(tree, "PreToolUse", tool_name=tool, tool_input={"file_path": str(path), **fields}).encode())


@pytest.mark.parametrize("path", [
    ".env", "api/.env.production", ".ENV", ".env-local", ".git/config", "sub/.git", ".sc/ingested.json", "a/id_ed25519",
    "certs/tls.key", "a.pem", "web/node_modules/a/index.js", ".venv/bin/python", "src/../.env", "src/../../out.py",
    "src\\..\\.git\\HEAD", "~/.ssh/config",
])  # fmt: skip
def test_protected_files(tree, path):
    assert write(tree, path).code == 2


@pytest.mark.parametrize("path", [
    ".env.example", ".env.local.sample", "src/env.py", ".environment", ".env.d.ts", "src/secrets/store.py",
    ".gitignore", ".github/workflows/ci.yml", "src/keys.py", "id_rsa.pub", "src/../a.py", "/tmp/scratch.py", "a..b.py",
])  # fmt: skip
def test_ordinary_files(tree, path):
    reply = write(tree, path)
    assert (reply.code, reply.output) == (0, None)


@pytest.mark.parametrize("path", [*POLICY_FILES, "packages/a/analyzer.toml", ".claude/settings.json"])
def test_the_gates_own_files_ask_the_user(tree, path):
    assert write(tree, path).output["hookSpecificOutput"]["permissionDecision"] == "ask"


def test_the_policy_files_are_those_that_the_gate_reads():
    assert set(POLICY_FILES) == {config.FILE_NAME, baseline.FILE_NAME, claude_crap.FILE_NAME}


def test_a_link_is_followed(tree):
    (tree.commit().path / "notes").symlink_to(".git/config")
    assert write(tree, "notes").code == 2


def test_a_project_may_itself_lie_in_a_protected_folder(tree):
    inner = type(tree)(tree.path / "node_modules/lib").commit()
    assert write(inner, "index.js").code == 0


def test_dots_may_climb_to_the_repositorys_top(tree):
    below = type(tree)(tree.commit().path / "src")
    assert write(below, "../README.md").code == 0


@pytest.mark.parametrize("tool, fields", [
    ("Write", {"content": "SECRET"}), ("Edit", {"old_string": "a", "new_string": "SECRET"}),
    ("MultiEdit", {"edits": [{"new_string": "a"}, {"new_string": "SECRET"}]}),
    ("NotebookEdit", {"new_source": "SECRET"}),
])  # fmt: skip
def test_a_credential_is_blocked_in_every_tool(tree, tool, fields):
    reply = write(tree, "a.py", tool, **json.loads(json.dumps(fields).replace("SECRET", token())))
    assert reply.code == 2 and "GitHub" in reply.reason and token() not in reply.reason


def test_credentials_that_are_not_the_agents_doing(tree):
    tree.commit({"analyzer.toml": '[secrets]\nallow_paths = ["samples/"]', "old.py": f"A = '{token()}'"})
    assert write(tree, "old.py", "Edit", old_string=token(), new_string="os.environ").code == 0
    assert write(tree, "old.py", content=f"B = 1\nA = '{token()}'").code == 0
    assert write(tree, "samples/a.txt", content=token()).code == 0
    assert write(tree, "old.py", content=token(seed=2)).code == 2
    assert write(tree.write({"analyzer.toml": "["}), "samples/a.txt", content=token()).code == 2


@pytest.mark.parametrize("stdin", ["", "{not json", "[]", "{}", '{"hook_event_name": "Stop", "cwd": 1}'])
def test_a_broken_event_is_a_fault_and_not_a_block(tree, stdin):
    run = tree.sc("hook", stdin=stdin)
    assert (run.code, run.out, run.err.count("\n")) == (1, "", 1)


def test_bad_usage_does_not_block_either(tree):
    assert tree.sc("hook", "--nonsense").code == 1


def test_other_events_and_tools_get_no_answer(tree):
    assert is_silent(hook(tree, "Notification"))
    assert is_silent(hook(tree, "PreToolUse", tool_name="Read", tool_input={"file_path": ".env"}))


def test_the_guard_loads_nothing_heavy(tree):
    event = payload(tree, "PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    code = "import sys; was = {*sys.modules}; from scorecard.cli import main; main(); print(*{*sys.modules} - was)"
    done = subprocess.run(
        [sys.executable, "-c", code, "hook"], input=event, env=environment(), capture_output=True, text=True
    )
    assert {*done.stdout.split()} & {"json", "argparse", "msgspec", "pathlib", "typing", "tree_sitter"} <= {"json"}
    assert "scorecard.agent.hooks.guard" in done.stdout


TEXT = st.text() | st.sampled_from(
    ["../..", "a\0b", "\ud800", "~", "~\0", "/", ".", "a.py", "x" * 5000, "\0/../a", token()]
)
VALUES = st.recursive(st.none() | st.booleans() | st.integers() | TEXT, st.lists, max_leaves=3)
FIELDS = st.sampled_from(["file_path", "notebook_path", "content", "old_string", "new_string", "command", "edits"])


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["PreToolUse", "PostToolUse"]),
    st.sampled_from(["Write", "Edit", "MultiEdit", "Bash"]),
    st.dictionaries(FIELDS, TEXT) | st.dictionaries(FIELDS, VALUES) | VALUES,
)
def test_any_input_gives_an_answer_or_a_plain_error(tree, name, tool, tool_input):
    try:
        reply = answer(payload(tree.write({"a.py": "a = 1"}), name, tool_name=tool, tool_input=tool_input).encode())
    except ScorecardError as error:
        assert "sc hook" in str(error)
    else:
        assert reply.code in (0, 2) and token() not in reply.reason + str(reply.output)

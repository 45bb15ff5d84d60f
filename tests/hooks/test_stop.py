import json

import pytest

from hook_support import FRESH, STRICT, begin, context, hook, is_silent, quick_project, stop
from scorecard.agent.registration import EVENTS, STOP_BUDGET_SECS
from scorecard.dashboard import announced
from support import Tree, py_function, py_project, py_test, token

RUFF = {"ruff.toml": '[lint]\nselect = ["F"]'}


@pytest.fixture
def project(tree):
    begin(tree.commit(quick_project()))
    return tree


def test_the_briefing(tree):
    tree.commit(quick_project("[gates]\ncrap_threshold = 20")).analyze()
    with announced(tree.path, "http://127.0.0.1:5117/", 5117):
        said = begin(tree, STRICT)
    assert all(part in said for part in ("CRAP of 20", "strict mode", "Last verdict: pass", "127.0.0.1:5117"))
    assert tree.git("status", "--porcelain") == ""


def test_a_test_lets_the_agent_finish_and_old_lint_is_not_its_fault(tree):
    begin(tree.commit(py_project() | RUFF | {"src/demo/old.py": "import os\n\n\n" + py_function("legacy", 12)}))
    tree.write({"src/demo/old.py": tree.read("src/demo/old.py").replace("-1", "-2") + py_function("fresh", 9)})
    run = stop(tree)
    assert run.code == 2 and "fresh" in run.err and "legacy" not in run.err and "lint" not in run.err
    assert is_silent(stop(tree.write({"tests/test_old.py": py_test("demo.old", "fresh", 9)})))


def test_lint_that_an_edit_causes_on_another_line_is(tree):
    begin(tree.commit(py_project() | RUFF | {"src/demo/old.py": "import os\nimport sys\n\nA = sys.path\n"}))
    run = stop(tree.write({"src/demo/old.py": "import os\nimport sys\n\nA = 1\n"}))
    assert run.code == 2 and "old.py:2" in run.err and "old.py:1" not in run.err


def test_strict_gives_up_after_three_blocks_and_runs_once(tree, tmp_path):
    runs = tmp_path / "runs"
    begin(tree.commit(quick_project(test=f"echo >> {runs}; echo $$ > litter.txt")))
    assert is_silent(stop(tree)) and not runs.exists()
    assert [stop(tree.write(FRESH)).code, stop(tree, again=True).code, stop(tree.commit()).code] == [2, 2, 2]
    assert "giving up" in stop(tree).card["systemMessage"] and runs.read_text() == "\n"
    assert hook(tree, "SubagentStop", STRICT, agent_id="other").code == 2
    assert stop(tree.write({"src/new.py": py_function("fresh", 11)})).code == 2


def test_warn_tells_the_agent_once_and_advisory_never(project):
    first, second = stop(project.write(FRESH), {}), stop(project, {})
    assert (first.code, second.code) == (0, 0) and "Test it to 50% coverage" in context(first)
    assert list(second.card) == ["systemMessage"]
    advisory = stop(project, {"CLAUDE_CRAP_STRICTNESS": "Advisory"})
    assert list(advisory.card) == ["systemMessage"] and "\n" not in advisory.card["systemMessage"]


def test_where_strictness_comes_from(tree, tmp_path):
    Tree(tmp_path / "home").write({"sc/analyzer.toml": '[agent]\nstrictness = "strict"'})
    user = {"XDG_CONFIG_HOME": tmp_path / "home"}
    assert stop(tree.commit(quick_project()).write(FRESH), user).code == 2

    def under(files):
        tree.write(files).git("add", *files)
        tree.git("commit", "-qm", "settings")
        return stop(tree, user).code

    assert under({".claude-crap.json": '{"strictness": "advisory"}'}) == 0
    assert under({"analyzer.toml": quick_project('[agent]\nstrictness = "strict"')["analyzer.toml"]}) == 2
    assert stop(tree, {"SC_STRICTNESS": "warn", "CLAUDE_CRAP_STRICTNESS": "strict"}).code == 0
    assert stop(tree, {"SC_STRICTNESS": "strikt"}).code == 1
    assert under({".claude-crap.json": '{"exclude": ["src/new.py"]}'}) == 0


def test_no_verdict_tells_the_user_and_does_not_block(tree):
    assert "git does not track" in stop(tree.write(FRESH)).card["systemMessage"]
    for settings in (quick_project(test="no-such-tool"), {"analyzer.toml": "["}):
        run = stop(tree.commit(settings).write({"src/more.py": str(settings)}))
        assert run.code == 0 and list(run.card) == ["systemMessage"] and "no verdict" in run.out
    assert EVENTS["Stop"][1] > STOP_BUDGET_SECS


def test_output_is_shown_and_secrets_are_not(tree):
    begin(tree.commit(quick_project(test="cat a.txt; echo it broke; false")))
    run = stop(tree.write({"a.txt": token()}))
    assert run.code == 2 and "it broke" in run.err and "secrets.github_token" in run.err
    assert token() not in run.err + "".join(file.read_text() for file in (tree.path / ".git/sc").iterdir())


def test_a_scanners_error_in_a_changed_file_fails(project, tmp_path):
    place = {"physicalLocation": {"artifactLocation": {"uri": "src/app.py"}, "region": {"startLine": 1}}}
    result = {"ruleId": "bad", "level": "error", "message": {"text": "Unsafe"}, "locations": [place]}
    sarif = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "scan"}}, "results": [result]}]}
    assert is_silent(stop(project.write({"src/app.py": project.read("src/app.py") + "A = 1\n"})))
    (tmp_path / "a.sarif").write_text(json.dumps(sarif))
    assert project.sc("ingest", tmp_path / "a.sarif").code == 0
    assert "scan.bad" in stop(project).err
    project.git("clean", "-fdxq")
    assert stop(project).code == 2


def test_a_damaged_record_counts_as_absent(project):
    for file in (project.path / ".git/sc").iterdir():
        file.write_text('{"version": 1, "start": 3}')
    assert stop(project.write(FRESH)).code == 2


def test_blocks_that_cannot_be_counted_end_at_once(tree):
    tree.commit(quick_project()).write(FRESH | {".git/sc": "in the way"})
    assert [stop(tree).code, stop(tree, again=True).code] == [2, 0]


def test_a_long_list_is_cut_and_still_shows_each_kind_of_finding(project):
    many = "".join(py_function(f"f{n}", 7) for n in range(40))
    run = stop(project.write({"src/new.py": many + "A = 1  # no" + "qa\n"}))
    assert "[integrity.suppression]" in run.err and "more findings" in run.err and run.err.count("\n") < 20

import json
import os

import pytest

from support import PYPROJECT, commands, lcov, py_function, token

HALF_HIT = lcov("a.py", {line: int(line % 2 == 0) for line in range(2, 21)})


def with_report(extra=""):
    return commands(extra, test="cp recorded cover.info", coverage="cover.info") | {"recorded": HALF_HIT}


def test_a_named_report_is_joined_and_the_advice_is_concrete(tree):
    run = tree.write(with_report() | {"a.py": py_function("f", 10)}).analyze("--threshold", "20")
    assert (run.code, run.row("f")["coverage"], run.row("f")["crap"]) == (1, 0.5263, 20.63)
    (finding,) = run.found("crap.over_threshold")
    assert finding["suggested_action"].startswith("Test it to 54% coverage, or split it. Uncovered lines: 3, 5, 7")
    assert (run.card["metrics"]["coverage"], run.card["metrics"]["crap_over_threshold"]) == (0.5263, 1)


def test_a_report_left_by_an_earlier_run_is_not_read(tree):
    tree.write(commands(test="true", coverage="cover.info") | {"a.py": py_function("f", 10), "cover.info": HALF_HIT})
    run = tree.analyze()
    assert (run.code, run.row("f")["basis"], tree.read("cover.info")) == (1, "missing", HALF_HIT)
    assert "did not write cover.info" in run.found("coverage.missing")[0]["message"]


def test_the_policies_for_missing_coverage(tree):
    tree.write(commands() | {"a.py": py_function("five", 5) + py_function("big", 15) + py_function("huge", 31)})
    run = tree.analyze()
    assert (run.status("tests", "crap"), len(run.found("coverage.missing"))) == (["skipped", "fail"], 1)
    assert [f["symbol"] for f in run.found("complexity.untested")] == ["big", "huge"]
    (finding,) = tree.analyze("--missing", "optimistic").found("crap.")
    assert (finding["symbol"], finding["suggested_action"][:8]) == ("huge", "Split it")
    skipped = tree.analyze("--missing", "skip")
    assert (skipped.rows, skipped.status("crap")) == ([], ["skipped"])


def test_settings_that_narrow_or_relax_the_gate(tree):
    settings = """
        [scope]
        exclude = ["gone/"]
        include = ["scripts/ship.py"]
        ignore_symbols = ["skip_*"]
        [secrets]
        allow_paths = ["keys/"]
        [[overrides]]
        paths = ["legacy/**"]
        crap_threshold = 100
    """
    files = {f"{folder}/ship.py": py_function(folder, 9) for folder in ("gone", "scripts", "docs", "legacy")}
    files |= {"a.py": py_function("skip_me", 9) + py_function("_private", 9), "keys/k": token(), "gone/k": token()}
    run = tree.write(commands(settings, lint="echo gone/ship.py:1: x; exit 1") | files).analyze()
    assert [f["symbol"] for f in run.found("crap.")] == ["_private", "scripts"]
    assert (run.places("secrets."), run.status("lint")) == ([("gone/k", 1)], ["pass"])
    assert run.card["left_out"]["code that does not ship"] == ["docs/ship.py"]
    assert tree.analyze("--public-only", "--max-violations", "1").status("crap") == ["pass"]


def test_fail_on_and_skip(tree):
    tree.write(commands(lint="echo $((6 * 7)) problems; exit 3", compile=""))
    run = tree.analyze()
    assert (run.code, run.status("types"), run.found("lint.")[0]["evidence"]) == (
        1,
        ["skipped"],
        {"output": "42 problems"},
    )
    relaxed = tree.analyze("--fail-on", "none")
    assert (relaxed.code, relaxed.gate("lint")["status"], relaxed.gate("lint")["enforced"]) == (0, "fail", False)
    skipped = tree.analyze("--skip", "lint")
    assert (skipped.code, skipped.gate("lint")["reason"], skipped.card["runs"]) == (0, "turned off", [])


def test_ids_survive_edits_elsewhere_and_output_is_repeatable(tree):
    def result():
        card = tree.analyze().card
        return card | {"duration_ms": 0}, {f["symbol"]: f["id"] for f in card["findings"]}

    tree.write(commands() | {"a.py": py_function("f", 9)})
    card, ids = result()
    assert result()[0] == card
    tree.write({"a.py": py_function("g", 9) + py_function("f", 10)})
    assert result()[1].items() > ids.items()


def test_secrets_are_masked_in_everything_that_leaves(tree, tmp_path):
    secret, password = token(), token("", 20, seed=3)
    tree.write(commands(test='cat key; echo "$DB_PASSWORD"; exit 1') | {"key": secret})
    run = tree.analyze("--out", tmp_path / "r.json", DB_PASSWORD=password)
    everything = run.out + run.err + tree.read(".sc/last-scorecard.json") + (tmp_path / "r.json").read_text()
    assert (secret in everything, password in everything, "[masked]" in everything) == (False, False, True)
    assert secret not in tree.analyze("--diff", secret).err + tree.analyze(secret).err


def test_top_trims_the_table_but_not_the_gate_or_the_saved_json(tree, tmp_path):
    tree.write(commands() | {"a.py": "".join(py_function(f"f{cc}", cc) for cc in (2, 7, 8))})
    run = tree.sc("analyze", "--top", "1", "--out", tmp_path / "new/r.json")
    assert (run.names, len(run.found("crap."))) == (["f8"], 2)
    assert len(json.loads((tmp_path / "new/r.json").read_text())["crap"]["worst"]) == 3
    assert tree.analyze("--min", "50").names == ["f7", "f8"]
    assert tree.analyze("-q", "--threshold", "100").out == ""


def test_a_file_name_that_is_not_utf_8(tree):
    tree.write(commands() | {os.fsdecode(b"caf\xe9.py"): py_function("f", 7)}).commit()
    assert tree.analyze().row("f")["file"] == tree.sc("complexity").card["functions"][0]["file"] == "caf\ufffd.py"


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("analyse", "Did you mean `analyze`"),
        ("analyze --treshold 3", "Did you mean `--threshold`"),
        ("analyze . extra", "unexpected argument: extra"),
        ("analyze --threshold many", "not a number"),
        ("analyze --top -1", "not a whole number"),
        ("analyze --fail-on tets", "Did you mean `tests`"),
        ("analyze --fail-on tests,", "unknown gate ``"),
        ("analyze --skip test", "Did you mean `tests`"),
        ("analyze --pack pyton", "Did you mean `python`"),
        ("analyze --config gone.toml", "no file gone.toml"),
        ("analyze --out r.xyz", "names no format"),
        ("analyze nowhere", "no folder nowhere"),
        ("analyze a.py", "is a file"),
        ("analyze empty", "--pack"),
        ("analyze", "--pack node,python"),
        ("complexity nowhere", "nowhere"),
        ("complexity package.json", "not in a language"),
    ],
)
def test_a_mistake_is_exit_2_and_a_line_or_two(tree, arguments, hint):
    tree.write({"pyproject.toml": PYPROJECT, "package.json": "{}", "a.py": "", "a.js": "", "empty/notes.txt": ""})
    run = tree.sc(*arguments.split())
    assert (run.code, run.out) == (2, "")
    assert hint in run.err
    assert run.err.count("\n") <= 2


def test_a_second_marker_with_only_assets_and_configs_is_no_ambiguity(tree):
    files = {"pyproject.toml": PYPROJECT, "package.json": "{}", "a.py": "", "app/static/a.js": "", "vite.config.js": ""}
    assert tree.write(files).analyze("--skip", "compile,tests,lint").card["pack"] == "python"


def test_help_and_version(tree):
    assert (tree.sc().code, tree.sc("--version").out[:3]) == (2, "sc ")
    assert "complexity" in tree.sc("--help").out
    assert "--diff" in tree.sc("analyze", "--help").out

import json

import pytest

from integrity_support import findings
from scorecard.config import known_keys
from scorecard.engines.integrity.directions import DIRECTIONS
from support import STATIC, py_project

SOURCES = {"app.py": "", "legacy/old/a.py": "", "legacy/b.py": ""}
# Each key with a strict value and a loose one.
SETTINGS = {
    "gates.fail_on": ('["tests", "sca"]', '["tests"]'),
    "gates.crap_threshold": (20, 40),
    "gates.new_fn_untested_cc": (10, 15),
    "gates.max_violations": (0, 3),
    "gates.edited": ('"over"', '"worse"'),
    "gates.missing_tools": ('"strict"', '"error"'),
    "scope.exclude": ('["legacy/old/"]', '["legacy/"]'),
    "scope.include": ('["scripts/"]', "[]"),
    "scope.ignore_symbols": ("[]", '["*"]'),
    "scope.public_only": ("false", "true"),
    "overrides": ('[{paths = ["new/**"], crap_threshold = 10}]', '[{paths = ["new/**"], crap_threshold = 90}]'),
    "secrets.allow_paths": ('["*.pem", "!real.pem"]', '["*.pem"]'),
    "coverage.missing": ('"pessimistic"', '"skip"'),
    "engines": ("{lint = true}", "{lint = false}"),
    "commands.lint": ('"ruff check"', '""'),
    "mutation.mode": ('"diff"', '"off"'),
    "mutation.max_mutants": (50, 1),
    "ratings.max": ('"B"', '"D"'),
    "pack": ('"python,node"', '"python"'),
}
STRICT, LOOSE = ("".join(f"{key} = {values[n]}\n" for key, values in SETTINGS.items()) for n in (0, 1))


def test_every_setting_has_a_direction():
    keys = known_keys()
    sections = {key.partition(".")[0] for key in keys if "." in key}
    undecided = [key for key in keys if key not in sections and not {key, key.partition(".")[0]} & set(DIRECTIONS)]
    assert not undecided, (
        f"Decide which way {', '.join(undecided)} loosens the gate, and add it to DIRECTIONS in "
        "src/scorecard/engines/integrity/directions.py (`_neutral` if it cannot)."
    )


def test_each_looser_setting_is_reported_at_its_line(tree):
    found = findings(tree, SOURCES | {"analyzer.toml": STRICT}, {"analyzer.toml": LOOSE})
    assert {f.symbol: f.span.start_line for f in found} == {key: line for line, key in enumerate(SETTINGS, 1)}


def test_tightening_and_respelling_are_not(tree):
    before = {"analyzer.toml": LOOSE, "sub/analyzer.toml": "[scope]\nexclude = ['a/', 'b']\n", "sub/a/x.py": ""}
    respelt = "\ufeff# tidy\r\nscope.exclude = ['b', './a/**']\r\ngates.crap_threshold = 20.0\r\n"
    assert findings(tree, SOURCES | before, {"analyzer.toml": STRICT, "sub/analyzer.toml": respelt}) == []


@pytest.mark.parametrize(
    "before, after, keys",
    [
        ({"analyzer.toml": "gates.crap_threshold = 9"}, {"analyzer.toml": None}, ["gates.crap_threshold"]),
        (
            {"analyzer.toml": "gates.crap_threshold = 9"},
            {"analyzer.toml": None, "old.toml": "gates.crap_threshold = 9"},
            ["gates.crap_threshold"],
        ),
        (
            {"analyzer.toml": "gates.crap_threshold = 9"},
            {"web/analyzer.toml": "gates.crap_threshold = 20"},
            ["gates.crap_threshold"],
        ),
        (
            {},
            {"analyzer.toml": "pack = 'python'\ngates.fail_on = ['none']\ncommands.test = 'true'"},
            ["gates.fail_on", "commands.test"],
        ),
        (
            {".crap-checker.json": '{"threshold": 15}'},
            {".crap-checker.json": '{"ignore_methods": ["f"]}'},
            ["gates.crap_threshold", "scope.ignore_symbols"],
        ),
        (
            {".claude-crap.json": '{"strictness": "strict"}'},
            {".claude-crap.json": '{"exclude": ["app.py"]}'},
            ["scope.exclude", "agent.strictness"],
        ),
        (
            {".coveragerc": "[run]\nomit = a.py,b.py"},
            {".coveragerc": None, "pyproject.toml": "tool.coverage.run.omit = ['a.py', 'c.py', 'tests/*']"},
            ["c.py"],
        ),
        (
            {},
            {
                "package.json": '{"jest": {"coveragePathIgnorePatterns": ["/node_modules/", "src/hard"]}}',
                ".nycrc": "{",
                ".claude-crap.json": "[]",
            },
            ["src/hard"],
        ),
    ],
)
def test_other_files_and_their_coming_and_going(tree, before, after, keys):
    assert [f.symbol for f in findings(tree, SOURCES | before, after)] == keys


def baseline(rows, rules):
    functions = [
        {"file": "app.py", "symbol": name, "fingerprint": f"{name}{crap}", "crap": crap} for name, crap in rows
    ]
    accepted = [{"file": "app.py", "rule": rule, "fingerprint": rule} for rule in rules]
    return {"analyzer.baseline.json": json.dumps({"version": 1, "functions": functions, "findings": accepted})}


def test_a_baseline_may_only_shrink(tree):
    before = baseline([("a", 50), ("b", 50), ("c", 50)], ["lint.failed", "links.missing"])
    after = baseline([("a", 40), ("b", 60), ("d", 31)], ["lint.failed", "lint.failed"])
    assert [f.message for f in findings(tree, SOURCES | before, after)] == [
        "The baseline accepts 2 more findings, such as `d`",
        "The baseline allows `b` a CRAP of 60, up from 50",
    ]


def test_a_change_cannot_excuse_itself(tree):
    before = py_project() | {"analyzer.toml": "gates.fail_on = ['integrity']\nscope.exclude = ['old.py']"}
    hiding = "engines.integrity = false\ngates.fail_on = ['none']\nscope.exclude = ['*']"
    tree.commit(before).branch({"analyzer.toml": hiding, "tests/test_core.py": "", "old.py": "import os  # noqa\n"})
    run = tree.analyze("--diff", "main", *STATIC)
    assert (run.code, {f["file"] for f in run.found("integrity.")}) == (1, {"analyzer.toml", "tests/test_core.py"})
    tree.write({"new.py": "import os  # noqa\n"})
    assert tree.analyze("--diff", "HEAD", *STATIC).gate("integrity")["reason"] == "turned off"


def test_a_monorepo_is_judged_as_one_change(tree):
    files = {f"{name}/{path}": text for name in ("one", "two") for path, text in py_project().items()}
    moved, lost = "def test_moved():\n    assert f(1)\n", "def test_lost():\n    assert g(2, 3)\n"
    tree.commit(files | {"one/tests/test_a.py": moved + lost})
    tree.branch({"one/tests/test_a.py": "", "two/tests/test_b.py": moved, "analyzer.toml": "engines.integrity = false"})
    found = tree.analyze("--diff", "main", *STATIC).found("integrity.")
    assert {(f["file"], f["symbol"]) for f in found} == {
        ("one/tests/test_a.py", "test_lost"),
        ("analyzer.toml", "engines"),
    }

import re
import tomllib

import pytest

from scorecard.config import Config, known_keys, load_config
from scorecard.errors import ScorecardError
from support import REPOSITORY

EXAMPLE = (REPOSITORY / "analyzer.toml.example").read_text()


@pytest.fixture(autouse=True)
def user_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    (tmp_path / "home/sc").mkdir(parents=True)
    return tmp_path / "home/sc/analyzer.toml"


def test_flags_win_over_the_project_which_wins_over_the_user(tree, user_settings):
    user_settings.write_text("[gates]\ncrap_threshold = 1\nmax_violations = 1\nnew_fn_untested_cc = 1\n")
    tree.write({"analyzer.toml": "[gates]\ncrap_threshold = 2\nmax_violations = 2\n"})
    gates = load_config(tree.path, flags={"gates": {"crap_threshold": 3}}).gates
    assert (gates.crap_threshold, gates.max_violations, gates.new_fn_untested_cc) == (3, 2, 1)


def test_a_named_file_replaces_the_projects(tree):
    tree.write({"analyzer.toml": "[gates]\nmax_violations = 2\n", "ci.toml": "[gates]\ncrap_threshold = 9\n"})
    gates = load_config(tree.path, tree.path / "ci.toml").gates
    assert (gates.crap_threshold, gates.max_violations) == (9, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad(tree, encoding):
    tree.write({"analyzer.toml": "[gates]\r\ncrap_threshold = 7\r\n".encode(encoding)})
    assert load_config(tree.path).gates.crap_threshold == 7


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("[gates]\ncrap_treshold = 5", "Did you mean `gates.crap_threshold`"),
        ("crap_threshold = 5", "Did you mean `gates.crap_threshold`"),
        ("[Gates]", "Did you mean `gates`"),
        ("[gates]\ncrap_threshold = 'high'", "gates.crap_threshold: expected a number"),
        ("[gates]\ncrap_threshold = nan", "gates.crap_threshold"),
        ("[gates]\nedited = 'never'", "must be one of: over, worse"),
        ("[gates]\nfail_on = ['tets']", "Did you mean `tests`"),
        ("[gates]\nfail_on = ['none', 'tests']", "`none` alone"),
        ("[engines]\nlnt = false", "Did you mean `lint`"),
        ("[[overrides]]\npath = ['a']", "Did you mean `overrides.paths`"),
        ("[gates", "not valid TOML"),
        ("version = 99\nnew_key = 1", "Upgrade sc"),
    ],
)
def test_a_mistake_names_the_file_and_the_fix(tree, text, hint):
    with pytest.raises(ScorecardError, match=f"analyzer.toml.*{re.escape(hint)}"):
        load_config(tree.write({"analyzer.toml": text}).path)


def test_the_example_changes_nothing(tree):
    assert load_config(tree.write({"analyzer.toml": EXAMPLE}).path) == Config()


def test_the_example_shows_every_key_with_a_valid_value(tree):
    enabled = re.sub(r"^# (?=\w+ = |\[)", "", EXAMPLE, flags=re.MULTILINE)
    load_config(tree.write({"analyzer.toml": enabled}).path)
    shown = set()
    for name, value in tomllib.loads(enabled).items():
        table = value[0] if isinstance(value, list) else value
        shown |= {name, *(f"{name}.{key}" for key in (table if isinstance(table, dict) else ()))}
    assert set(known_keys()) <= shown

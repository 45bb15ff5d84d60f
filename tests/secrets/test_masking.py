import textwrap

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorecard import rules
from scorecard.engines.secrets import Masker, find
from scorecard.model import CrapTable, Gate, Row
from scorecard.text import valid_unicode
from support import token

KEY_LINES = [token("", 64, seed) for seed in range(10, 16)]
KEY = "\n".join(["-----BEGIN PRIVATE KEY-----", *KEY_LINES, "-----END PRIVATE KEY-----"])


def test_values_and_shapes_on_adjacent_lines():
    password = token("", 20, 7)
    text = f"{token()}\n{token(seed=2)} x{password}x\nghp_ is a prefix"
    assert Masker([password], {}).text(text) == "[masked]\n[masked] x[masked]x\nghp_ is a prefix"


def test_abbreviated_and_wrapped_values():
    value, masker = token(), Masker([token()], {})
    assert masker.text(f"assert '{value[:12]}...{value[-13:]}' == ''") == "assert '[masked]...[masked]' == ''"
    assert masker.text(textwrap.fill(value, 14)) == "[masked]\n[masked]\n[masked]"
    assert Masker([], {}).text(f"{value} {value[:12]}...") == "[masked] [masked]..."


@given(st.integers(0, 29), st.integers(11, 40))
def test_any_long_piece_is_masked(start, length):
    assert Masker([token()], {}).text(f"<{token()[start : start + length]}>") == "<[masked]>"


def test_the_public_prefix_of_a_value_is_left_alone():
    text = "github_pat_ tokens, in github_path"
    assert Masker([token("github_pat_", 82)], {}).text(text) == text


def test_a_private_key_keeps_its_lines_even_in_an_excerpt():
    assert Masker([], {}).text(KEY).splitlines()[1:-1] == ["[masked]"] * 6
    masker = Masker([match.value for match in find(KEY)], {})
    assert masker.text("\n".join(KEY_LINES[2:4])) == "[masked]\n[masked]"


def test_a_password_is_masked_encoded_or_not():
    assert Masker(["Win%40ter!"], {}).text("Win@ter! Win%40ter! Win%40ter%21") == "[masked] [masked] [masked]"


def test_a_password_that_is_a_word_spares_paths_and_names():
    text = "src/swordfish/a.py swordfish.py swordfishes: login with swordfish."
    assert Masker(["swordfish"], {}).text(text) == text.replace("with swordfish", "with [masked]")


@pytest.mark.parametrize(
    "name, value, masked",
    [
        ("DEPLOY_TOKEN", "plain-value-1", True),
        ("db_password", "hunter22", True),
        ("PGPASSWORD", "two words", True),
        ("AWS_SECRET_ACCESS_KEY", "/" + token("Q", 38), True),
        ("UNRELATED", token(), True),
        ("USE_TOKEN", "true", False),
        ("TOKENIZERS_PARALLELISM", "sometimes", False),
        ("MAX_TOKENS", "100000", False),
        ("SSH_AUTH_SOCK", "agent.socket", False),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/home/ann/key.json", False),
        ("GIT_AUTHOR_NAME", "Ann Other", False),
        ("PWD", "/srv/app", False),
    ],
    ids=lambda value: str(value)[:12],
)
def test_environment_values(name, value, masked):
    assert Masker([], {name: value}).text(f"got {value} back") == f"got {'[masked]' if masked else value} back"


def test_deep_masks_every_string_and_keeps_the_structure():
    def records(secret):
        row = Row(symbol=f"f_{secret}", file="a.py", start_line=1, end_line=2, cc=1, coverage=None, basis="missing",
                  crap=2, effective_crap=2, band="low", uncovered_lines=(1,))  # fmt: skip
        evidence = {"output": [secret, 1, None], secret: {"nested": (f"a\n{secret}",)}}
        return [CrapTable(30, (row,)), rules.finding("test.failed", secret, file=f"{secret}.py", evidence=evidence)]

    original = records(token())
    assert Masker([], {}).deep(original) == records("[masked]")
    assert original == records(token())


def test_deep_leaves_the_vocabulary_alone():
    masker = Masker(["tests", "fail", "error", "output"], {})
    gate = Gate(id="tests", status="fail", passed=False, enforced=True, reason="tests")
    finding = rules.finding("test.failed", "x", evidence={"output": 1})
    assert masker.deep((gate, finding)) == (msgspec.structs.replace(gate, reason="[masked]"), finding)


@given(st.lists(st.text()))
def test_deep_agrees_with_text(strings):
    masker = Masker([token("", 20)], {})
    strings = [*strings, *(f"{string} {token('', 20)}{string}" for string in strings), "\udc80", KEY]
    assert masker.deep(strings) == [valid_unicode(masker.text(string)) for string in strings]

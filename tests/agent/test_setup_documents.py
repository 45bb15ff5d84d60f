"""Editing one key of JSON or TOML changes nothing else."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorecard.agent.setup.json_file import parse
from scorecard.agent.setup.pieces import Server

ENTRY = {"command": "/a b/é/sc-mcp", "args": []}
IN_JSON, IN_TOML = Server(".json", "servers", ENTRY), Server(".toml", "servers", ENTRY)
WORDS = st.text('a"\\/*{}[],: \né', max_size=6)
VALUES = st.recursive(
    st.none() | st.integers() | WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner)
)
TABLES = st.dictionaries(WORDS, VALUES, max_size=3)


@given(TABLES, TABLES, st.sampled_from([None, 0, 2, "\t"]), st.sampled_from(["", " // a, }", ' /* " */']))
def test_any_json_keeps_its_values_and_comments(others, servers, indent, comment):
    data = {"servers": servers, **others} if servers else others
    text = json.dumps(data, indent=indent).replace("\n", f"{comment}\n")
    added = IN_JSON.added(text)
    assert parse(added) == data | {"servers": servers | {"sc": ENTRY}} and IN_JSON.added(added) == added
    removed = IN_JSON.removed(added)
    assert parse(removed) == data and (not comment or removed.count(comment) == text.count(comment))


@pytest.mark.parametrize(
    "text",
    [
        '{"servers": {"sc": {"command": "sc-mcp"}, /* kept */ "x": 1}}',
        '{"servers": {\n  // kept\n  "sc": {"command": "sc-mcp"}, "x": 1}}',
        '{"servers": {"x": 1, // kept\n "sc": {"command": "sc-mcp"}}}',
        '{"servers": {\n  // kept\n  "sc": {"command": "sc-mcp"}}}',
    ],
)
def test_removal_keeps_the_comments_around_it(text):
    removed = IN_JSON.removed(text)
    assert "kept" in removed and "sc" not in parse(removed).get("servers", {})


@pytest.mark.parametrize(
    "text",
    [
        "a = 1",
        "servers = { x = { command = 'x' } } # kept\n",
        "servers.x.command = 'x'\n[b]\n",
        "[servers]\nx = { command = 'x' }\n",
        "[servers]\n",
        "[servers.x]\n[b]\n[servers.y]\n",
        "[servers.sc]\ncommand = 'sc-mcp'\n[servers.sc.env]\nA = '1'\n\n# kept\n[b]\n",
        "[servers]\n# kept\n# x = 1\nsc = { command = 'sc-mcp' }\n",
        "[servers.sc]\ncommand = 'sc-mcp'\n[b]\n[servers.x]\n[servers.sc.env]\n# kept\n[c]\n",
    ],
)
def test_every_spelling_of_a_toml_table(text):
    def without_ours(text):
        data = tomllib.loads(text)
        return data | {"servers": {name: value for name, value in data.get("servers", {}).items() if name != "sc"}}

    added = IN_TOML.added(text)
    removed = IN_TOML.removed(added)
    assert tomllib.loads(added)["servers"]["sc"]["command"] == ENTRY["command"] and "sc-mcp" not in removed
    assert without_ours(text) == without_ours(added) == without_ours(removed)
    assert text.count("#") == added.count("#") == removed.count("#")

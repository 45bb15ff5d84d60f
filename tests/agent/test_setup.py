"""`sc setup`, always in a scratch home folder."""

import codecs
import json
import os
import tomllib

import pytest
import yaml

from scorecard import __version__, bundled
from scorecard.agent.mcp.catalog import TOOLS
from scorecard.agent.registration import hook_settings
from support import BIN, REPOSITORY, Tree

PLUGIN = REPOSITORY / "integrations/claude-code"
SETTINGS = ".claude/settings.json"
OWN = {
    ".claude.json": '{\n    "theme": "dark ☾",\n    "big": 1.50e+400,\n    "mcpServers": {\n        "x": {}\n    }\n}',
    ".cursor/mcp.json": '// mine\n{\n\t"mcpServers": {\n\t\t"x": {"url": "a://b"} // why\n\t}\n}\n',
    ".grok/config.toml": '# mine\nmodel = "m"  # why\n\n[mcp_servers.x]\ncommand = "x"\n\n# about ui\n[ui]\na = 1\n',
    ".codex/config.toml": 'model = "m"\n',
}


@pytest.fixture
def home(tmp_path):
    return Tree(tmp_path / "a home")


@pytest.fixture
def setup(tree, home):
    return lambda *args, **env: tree.sc("setup", *args, **{"HOME": home.path, "CODEX_HOME": "", **env})


def contents(*trees):
    return {file: file.read_bytes() for tree in trees for file in tree.path.rglob("*") if file.is_file()}


def test_a_fresh_home_gets_everything_and_can_lose_it_again(tree, home, setup):
    assert "would set" in setup("--dry-run", "--hooks").out and not [*home.path.iterdir(), *tree.path.iterdir()]
    assert setup("--hooks").code == 0
    for folder in (".claude", ".cursor", ".grok", ".agents"):
        assert home.read(f"{folder}/skills/scorecard/SKILL.md").startswith((REPOSITORY / bundled.SKILL).read_text())
    server = {"type": "stdio", "command": str(BIN / "sc-mcp"), "args": []}
    assert json.loads(home.read(".claude.json")) == {"mcpServers": {"sc": server}}
    assert json.loads(home.read(".cursor/mcp.json"))["mcpServers"]["sc"]["args"] == ["${workspaceFolder}"]
    assert tomllib.loads(home.read(".grok/config.toml"))["mcp_servers"]["sc"]["tool_timeout_sec"] > 1800
    assert (home.path / ".claude.json").stat().st_mode & 0o777 == 0o600 and not (home.path / ".codex").exists()
    assert list(json.loads(tree.read(SETTINGS))["hooks"]) == list(hook_settings(""))
    assert setup("--remove").code == 0
    assert {data.strip() for data in contents(home, tree).values()} <= {b"", b"{}"}


@pytest.mark.parametrize(("mark", "newline"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n")])
def test_twice_is_once_and_removal_gives_back_every_byte(tree, home, setup, mark, newline):
    theirs = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "misc hook"}]}]}, "env": {}}
    for place, files in ((home, OWN), (tree, {SETTINGS: json.dumps(theirs, indent=2)})):
        place.write({name: mark + text.replace("\n", newline).encode() for name, text in files.items()})
    before = contents(home, tree)
    assert setup("--hooks").code == 0
    once = contents(home, tree)
    assert all(b"/sc" in once[file] and once[file].startswith(mark) for file in before)
    assert "Restart" not in setup("--hooks").out and "would remove" in setup("--remove", "--dry-run").out
    assert contents(home, tree) == once
    assert setup("--remove").code == 0
    assert {file: file.read_bytes() for file in before} == before


def test_links_and_permissions_are_kept(home, setup):
    real = home.write({"dotfiles/claude.json": "{}"}).path / "dotfiles/claude.json"
    real.chmod(0o640)
    owner = os.getuid() or 1234  # root can give a file away
    os.chown(real, owner, -1)
    (home.path / ".claude.json").symlink_to(real)
    assert setup().code == 0 and "sc" in json.loads(real.read_text())["mcpServers"]
    assert (home.path / ".claude.json").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert os.listdir(real.parent) == ["claude.json"] and real.stat().st_uid == owner


def test_skill_folders_that_are_linked_together(home, setup):
    for folder in (".agents/skills", ".claude"):
        (home.path / folder).mkdir(parents=True)
    (home.path / ".claude/skills").symlink_to(home.path / ".agents/skills")
    assert [setup().code, setup("--remove").code] == [0, 0] and not list((home.path / ".claude/skills").iterdir())


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        (".claude.json", b'{"theme": ', "not valid JSON"),
        (".claude.json", b'{"mcpServers": []}', "`mcpServers` is not a table"),
        (".claude.json", b'{"mcpServers": {"sc": {"command": "other"}}}', "Rename it"),
        (".cursor/mcp.json", "{}".encode("utf-16"), "not UTF-8"),
        (".grok/config.toml", b"# caf\xe9\n", "not UTF-8"),
        (".grok/config.toml", b"[", "not valid TOML"),
        (".grok/skills/scorecard/SKILL.md", b"my own", "Move it away"),
    ],
)
def test_what_cannot_be_changed_safely_is_left_alone(home, setup, name, data, cause):
    file = home.write({name: data}).path / name
    run = setup()
    assert (run.code, cause in run.err, str(file) in run.err, run.out.count("set  ")) == (2, True, True, 6)
    setup("--remove")
    assert file.read_bytes() == data


def test_a_users_own_choices_outlive_an_update(tree, home, setup):
    entry = {"command": "/old/sc-mcp", "env": {"A": "1"}}
    group = {"hooks": [{"command": "'/old place/sc' hook", "timeout": 9}, {"command": "mine"}]}
    home.write({"claude/.claude.json": json.dumps({"mcpServers": {"sc": entry}}), "codex/config.toml": ""})
    tree.write({SETTINGS: json.dumps({"hooks": {"Stop": [group]}})})
    moved = {"CLAUDE_CONFIG_DIR": home.path / "claude", "CODEX_HOME": home.path / "codex"}
    assert setup("--hooks", **moved).code == 0 and "[mcp_servers.sc]" in home.read("codex/config.toml")
    assert json.loads(home.read("claude/.claude.json"))["mcpServers"]["sc"] == entry | {"command": str(BIN / "sc-mcp")}
    ((own, other),) = (group["hooks"] for group in json.loads(tree.read(SETTINGS))["hooks"]["Stop"])
    assert own["timeout"] == 9 and str(BIN) in own["command"]
    setup("--remove", **moved)
    assert json.loads(tree.read(SETTINGS)) == {"hooks": {"Stop": [{"hooks": [other]}]}}


def test_the_plugin_is_in_step_with_the_code():
    def read(name):
        return json.loads((PLUGIN / name).read_text())

    assert read("hooks/hooks.json") == {"hooks": hook_settings("sc hook")}
    assert read(".claude-plugin/plugin.json")["version"] == __version__
    assert read(".mcp.json")["mcpServers"]["sc"]["command"] == "sc-mcp"
    (listed,) = json.loads((REPOSITORY / ".claude-plugin/marketplace.json").read_text())["plugins"]
    assert (REPOSITORY / listed["source"], listed["name"]) == (PLUGIN, read(".claude-plugin/plugin.json")["name"])


def test_the_skill_names_only_real_tools_and_the_manual_names_all():
    _, head, body = (REPOSITORY / bundled.SKILL).read_text().split("---\n", 2)
    assert yaml.safe_load(head).keys() == {"name", "description"}
    assert {word for word in body.split("`")[1::2] if "_" in word and word.isidentifier()} <= set(TOOLS)
    manual = (REPOSITORY / "docs/mcp.md").read_text()
    assert [name for name in TOOLS if f"`{name}(" not in manual] == []

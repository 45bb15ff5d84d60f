"""Where each agent keeps its settings, and how they are to name this installation of sc."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from scorecard.agent.setup.pieces import SERVER_PROGRAM, Hooks, Piece, Server, Skill
from scorecard.analysis.request import DEFAULT_BUDGET_SECONDS

_TIMEOUTS = {"startup_timeout_sec": 30, "tool_timeout_sec": DEFAULT_BUDGET_SECONDS + 60}


def user_places() -> list[tuple[Path, Piece]]:
    home = Path.home()
    claude, codex = _folder_named_by("CLAUDE_CONFIG_DIR"), _folder_named_by("CODEX_HOME") or home / ".codex"
    entry = {"command": str(_installed(SERVER_PROGRAM)), "args": []}
    in_json = Server(".json", "mcpServers", {"type": "stdio", **entry})
    # Cursor may start a server in the home folder, and fills in this argument itself.
    in_cursor = Server(".json", "mcpServers", {**in_json.entry, "args": ["${workspaceFolder}"]})
    in_toml = Server(".toml", "mcp_servers", {**entry, **_TIMEOUTS})
    skill_homes = (claude or home / ".claude", home / ".cursor", home / ".grok", home / ".agents")
    return [
        *((folder / "skills/scorecard/SKILL.md", Skill()) for folder in skill_homes),
        ((claude or home) / ".claude.json", in_json),
        (home / ".cursor/mcp.json", in_cursor),
        (home / ".grok/config.toml", in_toml),
        *[(codex / "config.toml", in_toml)] * codex.is_dir(),
    ]


def project_place(folder: Path) -> tuple[Path, Piece]:
    """The file is shared with the team, so it gets the bare name, unless that needs an activated environment."""
    program = _installed("sc")
    private = sys.prefix != sys.base_prefix and program.is_relative_to(sys.prefix)
    on_path = shutil.which("sc") == str(program) and not private
    return folder / ".claude/settings.json", Hooks("sc" if on_path else str(program))


def _folder_named_by(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None


def _installed(name: str) -> Path:
    """The link on PATH where there is one, as pipx makes: it outlives a reinstallation."""
    beside = Path(os.path.realpath(sys.argv[0])).with_name(name)
    own = beside if beside.is_file() else Path(sysconfig.get_path("scripts"), name)
    found = shutil.which(name)
    return Path(found).absolute() if found and Path(found).resolve() == own.resolve() else own

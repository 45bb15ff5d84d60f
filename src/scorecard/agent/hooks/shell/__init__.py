"""Judges a shell command by what it would do. Nothing here runs it."""

import re

from scorecard.agent.hooks.protected import TELLTALES
from scorecard.agent.hooks.protocol import Answer, ask

REMOVERS = frozenset({"rm", "unlink", "shred", "remove-item", "ri", "del", "rd", "rmdir"})
DOWNLOADERS = frozenset({"curl", "wget", "fetch", "iwr", "irm", "invoke-webrequest", "invoke-restmethod"})
_TRIGGERS = REMOVERS | DOWNLOADERS | {"push", "reset", "-delete", "dev", "baseline", "hook", "--remove"}
_UNQUOTED = str.maketrans("", "", "'\"\\")


def objection_to_command(command: str, cwd: str, project: str, *, powershell: bool = False) -> Answer | None:
    command = _as_bash(command) if powershell else command
    if not needs_parsing(command, cwd.removeprefix(project)):
        return None
    from scorecard.agent.hooks.shell.script import objections

    try:
        found = objections(command, cwd, project)
    except RecursionError:
        return ask("this command is nested too deeply to be checked. Allow it?")
    return max(found, key=lambda objection: objection.code, default=None)


def needs_parsing(command: str, folder: str) -> bool:
    """Most commands name nothing that could draw an objection, and are spared the grammar."""
    plain = command.replace("\\\n", "").translate(_UNQUOTED).lower()
    if "$'" in command or any(telltale in plain or telltale in folder for telltale in TELLTALES):
        return True
    return not _TRIGGERS.isdisjoint(re.findall(r"[\w-]+", plain))


def _as_bash(command: str) -> str:
    """PowerShell's plain commands and pipelines read the same in Bash, once its paths do."""
    command = re.sub(r"(?i)\$env:(?:userprofile|home)\b", "$HOME", command.replace("\\", "/"))
    command = re.sub(r"(?i)\b(iex|invoke-expression)\s*\(", r"\1 $(", command)
    return re.sub(r"(?<![\w$])[A-Za-z]:/", "/", command)

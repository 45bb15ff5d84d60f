"""The packages of an npm, Yarn, pnpm or Lerna workspace, and what the root's scripts do with them."""

import re

from scorecard.pack import Folder, Members
from scorecard_packs.node.package import table

_CALLS_MEMBERS = re.compile(
    r"\b(turbo|lerna|nx|wsrun|rush)\b|\bworkspaces? \w|\bcd "
    r"|\b(npm|pnpm|yarn|bun)\b.* (-[rwFC]|-ws|--(recursive|workspaces?|filter|prefix|dir|cwd))\b"
)
_CALLS_SCRIPT = re.compile(r"(?:npm|pnpm|yarn)(?: run)? ([\w:-]+)")
_PNPM_PACKAGES = re.compile(r"^packages:(.*?)(?=^[^\s#-]|\Z)", re.MULTILINE | re.DOTALL)
_YAML_ITEM = re.compile(r"""(?:^\s*-|[\[,])\s*["']?([^\s"',\]]+)""", re.MULTILINE)


def members(root: Folder) -> Members:
    declared = _declared(root)
    scripts = table(root.json("package.json"), "scripts")
    lines = {stage: _commands(scripts, name) for stage, name in {"tests": "test", "lint": "lint"}.items()}
    own = {stage for stage, commands in lines.items() if not all(map(_CALLS_MEMBERS.search, commands))}

    def tested_from_root(folder: str) -> bool:
        member_scripts = table(root.json(f"{folder}/package.json"), "scripts")
        return bool(declared) and "tests" in own and not _commands(member_scripts, "test")

    delegated = [stage for stage, commands in lines.items() if commands and stage not in own]
    return Members(declared, tested_from_root, delegated, checks_them=bool(own))


def _declared(root: Folder) -> list[str]:
    workspaces = root.json("package.json").get("workspaces", [])
    globs = workspaces.get("packages", []) if isinstance(workspaces, dict) else workspaces
    pnpm = "".join(_PNPM_PACKAGES.findall(re.sub(r"#.*", "", root.text("pnpm-workspace.yaml"))))
    return [*map(str, globs or ()), *_YAML_ITEM.findall(pnpm), *map(str, root.json("lerna.json").get("packages", ()))]


def _commands(scripts: dict[str, object], name: str) -> list[str]:
    """What a script runs, through the scripts that it calls. npm's placeholder runs nothing."""
    line = re.sub(r"\bcd [^&;]+(&&|;)", "cd ", str(scripts.get(name, "")))
    others = {other: script for other, script in scripts.items() if other != name}
    commands = []
    for command in filter(None, map(str.strip, re.split(r"&&|;", line))):
        if (called := _CALLS_SCRIPT.fullmatch(command)) and called[1] in others:
            commands += _commands(others, called[1])
        elif not command.startswith(("echo ", "exit ")):
            commands.append(command)
    return commands

"""The files that an agent may not write, and those that it may write only if the user agrees."""

import os

from scorecard.agent.hooks.project import SETTINGS, is_inside
from scorecard.agent.hooks.protocol import Answer, ask, block

# Spelt out, since the modules that own these names are too slow to import here.
POLICY_FILES = (SETTINGS, "analyzer.baseline.json", ".claude-crap.json")
_HOOK_SETTINGS = ("/.claude/settings.json", "/.claude/settings.local.json")

INSTALLED = ("node_modules", ".venv")
_FOLDERS = {
    ".git": "is git's own data. Use git's commands",
    ".sc": "is sc's own state. `sc analyze` refreshes it",
    ".ssh": "holds SSH keys and settings. The user has to make this change",
    **dict.fromkeys(INSTALLED, "holds installed packages, and the next install would undo it. Use the package manager"),
}
_KEY_NAMES = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk")
KEY_ENDINGS = (".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk")
_ENV_SAMPLES = ("example", "sample", "template", "tmpl", "dist", "defaults", "schema", "ts")

TELLTALES = (*POLICY_FILES, ".claude", ".env", *_FOLDERS, *_KEY_NAMES, *KEY_ENDINGS)
"""Every path that this module objects to has one of these in it."""


def objection_to_write(path: str, project: str) -> Answer | None:
    """`path` is absolute. It is judged as written, and as its links resolve."""
    names = [_within(resolve(path), resolve(project)) for resolve in (os.path.normpath, _resolved)]
    for name in names:
        if why := _why_protected(name.lower()):
            return block(f"blocked a write to {shown(name)}: {why}.")
    return next(filter(None, map(question_about, [*names, os.path.normpath(path)])), None)


def question_about(path: str) -> Answer | None:
    lowered = f"/{path}".lower()
    if os.path.basename(lowered) in POLICY_FILES:
        return ask(f"{shown(path)} sets the rules that the agent's work is judged by. Allow the change?")
    if lowered.endswith(_HOOK_SETTINGS):
        return ask(f"{shown(path)} can turn these hooks off. Allow the change?")
    return None


def is_env_file(name: str) -> bool:
    words = name.replace("-", ".").replace("_", ".").split(".")
    return name.startswith(".") and words[1] == "env" and not any(word in _ENV_SAMPLES for word in words)


def shown(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text[:300])


def _resolved(path: str) -> str:
    try:
        return os.path.realpath(path)
    except ValueError:  # no file can have such a name
        return os.path.normpath(path)


def _within(path: str, project: str) -> str:
    """The folders above a project say nothing about its files."""
    return path[len(project) :].lstrip("/") if is_inside(path, project) else path


def _why_protected(path: str) -> str | None:
    parts = path.split("/")
    if folder := next((part for part in parts if part in _FOLDERS), None):
        return f"{folder}/ {_FOLDERS[folder]}"
    if is_env_file(parts[-1]):
        return "it holds the user's credentials. Put new names in .env.example, and ask the user for their values"
    if parts[-1] in _KEY_NAMES or parts[-1].endswith(KEY_ENDINGS):
        return "it is a key file. The user has to supply it"
    return None

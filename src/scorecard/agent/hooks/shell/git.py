"""The git commands that lose work for good."""

import os
import re

from scorecard.agent.hooks.protocol import Answer, block
from scorecard.agent.hooks.shell.wrappers import has_letter, split_options

_REMOTE_REVISION = r"(?:refs/)?remotes/.*|FETCH_HEAD.*|.*@\{(?i:u|upstream|push)\}.*"


def objection_to_git(arguments: list[str], project: str) -> Answer | None:
    _, words = split_options(arguments, "-C -c --git-dir --work-tree --namespace")
    if words[:1] == ["push"] and _is_forced(words[1:]):
        return block("blocked a force push, which can erase other people's commits. Use --force-with-lease.")
    if words[:1] == ["reset"] and "--hard" in words and any(_is_remote(word, project) for word in words[1:]):
        return block("blocked a hard reset to a remote, which drops local commits and edits. Rebase, or ask the user.")
    return None


def _is_forced(arguments: list[str]) -> bool:
    """`--force` and a `+` each override a lease."""
    if "--dry-run" in arguments or has_letter(arguments, "n"):
        return False
    return "--force" in arguments or has_letter(arguments, "f") or any(word.startswith("+") for word in arguments)


def _is_remote(revision: str, project: str) -> bool:
    name = revision.partition("/")[0]
    if name in ("origin", "upstream") or re.fullmatch(_REMOTE_REVISION, revision):
        return True
    return "/" in revision and f'[remote "{name}"]' in _git_settings(project)


def _git_settings(project: str) -> str:
    path = f"{project}/.git/config"
    if not os.path.isfile(path):
        return ""
    with open(path, errors="replace") as file:
        return file.read()

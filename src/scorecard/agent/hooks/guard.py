"""PreToolUse: stops a write or a command that would do harm, before it happens."""

import os

from scorecard.agent.hooks.project import boundary, is_inside, repository_top
from scorecard.agent.hooks.protected import objection_to_write, shown
from scorecard.agent.hooks.protocol import SILENCE, Answer, Event, block
from scorecard.agent.registration import EDIT_TOOLS, SHELL_TOOLS
from scorecard.engines.secrets import Match, find

_NEW_TEXT = ("content", "new_string", "new_source")


def answer(event: Event) -> Answer:
    if event.tool in SHELL_TOOLS:
        return _judge_command(event) or SILENCE
    if event.tool in EDIT_TOOLS:
        return _judge_write(event) or SILENCE
    return SILENCE


def _judge_command(event: Event) -> Answer | None:
    from scorecard.agent.hooks.shell import objection_to_command

    command = event.input.text("command")
    if found := find(command):
        return block(f"blocked a command with a credential in it ({found[0].label}). Pass it in a variable instead.")
    return objection_to_command(command, event.cwd, boundary(event.cwd), powershell=event.tool == "PowerShell")


def _judge_write(event: Event) -> Answer | None:
    file, project = event.file, boundary(event.cwd)
    if found := _new_secrets(event):
        return block(
            f"blocked a write with a credential in it ({found[0].label}, line {found[0].line} of the new text). "
            "Load it from the environment. For a test, use an obvious placeholder."
        )
    if not file:
        return None
    if find(file):  # the messages below quote the name
        return block("blocked a write to a file with a credential in its name.")
    if _climbs_out(file, project, repository_top(event.cwd) or project):
        return block(f"blocked a write to {shown(file)}: its `..` leads out of the project, {shown(project)}.")
    return objection_to_write(file, project)


def _climbs_out(file: str, *projects: str) -> bool:
    """A plain path to somewhere else, such as a scratch folder, is what the agent meant to write."""
    if ".." not in file.split("/"):
        return False
    return not any(is_inside(os.path.realpath(file), os.path.realpath(project)) for project in projects)


def _new_secrets(event: Event) -> list[Match]:
    found = [match for edit in event.edits for key in _NEW_TEXT for match in find(edit.text(key))]
    if not found or not event.file:
        return found
    from scorecard.agent.hooks.allowances import not_allowed

    return not_allowed(found, event.file)

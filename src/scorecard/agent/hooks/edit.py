"""An edit that has just been made: the file as it was, and as it is."""

from contextlib import suppress
from pathlib import Path

from scorecard.agent.hooks.protocol import Event
from scorecard.errors import ScorecardError
from scorecard.text import decode
from scorecard.workspace.git import Git


def with_plain_ends(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def text_before(event: Event, file: Path, now: str) -> str:
    """From the event if it tells, else from the last commit."""
    response = event.raw.get("tool_response")
    response = response if isinstance(response, dict) else {}
    if isinstance(original := response.get("originalFile"), str):
        return with_plain_ends(original)
    if response.get("type") == "create":
        return ""
    undone = _undone(event, now)
    return _committed(file) if undone is None else undone


def _undone(event: Event, text: str) -> str | None:
    for edit in reversed(event.edits):
        old, new = (with_plain_ends(edit.text(key)) for key in ("old_string", "new_string"))
        if not new or not (text.count(new) == 1 or edit.flag("replace_all")):
            return None
        text = text.replace(new, old)
    return text


def redone(event: Event, text: str) -> str:
    """What the event makes of `text`."""
    for edit in event.edits:
        old, new, whole = (with_plain_ends(edit.text(key)) for key in ("old_string", "new_string", "content"))
        text = text.replace(old, new, -1 if edit.flag("replace_all") else 1) if old else whole or new
    return text


def _committed(file: Path) -> str:
    with suppress(ScorecardError, OSError):
        return with_plain_ends(decode(Git(file.parent).run("cat-file", "blob", f"HEAD:./{file.name}")))
    return ""

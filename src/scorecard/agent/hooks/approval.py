"""An edit to the gate's settings that the user was asked about, and allowed, is no longer the agent's doing."""

from pathlib import Path

from msgspec.structs import replace

from scorecard.agent.hooks.base import files_at, with_entries
from scorecard.agent.hooks.edit import redone, with_plain_ends
from scorecard.agent.hooks.protocol import Event
from scorecard.agent.hooks.session import Memory, Session
from scorecard.text import decode

_MODES_THAT_ASK = ("default", "acceptEdits")


def record_approval(event: Event, root: str, name: str) -> None:
    """Only if the edit that the user saw is all that has happened to the file."""
    session = event.text("permission_mode") in _MODES_THAT_ASK and Session.open(root, event.text("session_id"))
    if not (session and (start := session.start)):
        return
    git, path, now = session.git, session.prefix + name, decode(Path(root, name).read_bytes())
    stored = files_at(git, start.tree, session.prefix, [name])
    before = decode(stored[name]) if stored else start.settings.get(name, "")
    if redone(event, with_plain_ends(before)) != with_plain_ends(now):
        return
    if not git.ignored([path]):
        blob = git.run("hash-object", "-w", "--", path).decode().strip()
        start = replace(start, tree=with_entries(git, start.tree, [("100644", blob, path)]))
    session.start, session.memory = replace(start, settings=start.settings | {name: now}), Memory()
    session.save()

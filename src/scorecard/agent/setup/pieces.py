"""The three things that are set up. Each turns a file's text into the text with it, or without it."""

import re
import shlex
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, Protocol

from msgspec import Struct

from scorecard import bundled
from scorecard.agent.registration import hook_settings
from scorecard.agent.setup.document import Document
from scorecard.errors import ScorecardError
from scorecard.text import decode

SERVER_NAME = "sc"
SERVER_PROGRAM = "sc-mcp"
_SKILL_MARK = "<!-- `sc setup` keeps this file up to date. Remove this line to make the file your own. -->"
_HOOK_COMMAND = re.compile(r"""(?:'[^']*/(?:sc|scorecard)'|"[^"]*/(?:sc|scorecard)"|(?:\S*/)?(?:sc|scorecard)) hook""")


class Piece(Protocol):
    @property
    def name(self) -> str: ...

    def added(self, text: str) -> str: ...

    def removed(self, text: str) -> str: ...


class Skill:
    name = "skill"

    def added(self, text: str) -> str:
        if text.strip() and _SKILL_MARK not in text:
            raise ScorecardError("it is not a skill that `sc setup` wrote. Move it away to get this one.")
        return f"{decode(bundled.read(bundled.SKILL))}\n{_SKILL_MARK}\n"

    def removed(self, text: str) -> str:
        return "" if _SKILL_MARK in text else text


class Server(Struct, frozen=True):
    suffix: str
    table: str
    entry: Mapping[str, object]
    name: str = "MCP server"

    def added(self, text: str) -> str:
        """An entry that is there keeps the user's own arguments, variables and timeouts."""
        document, keys = Document(text, self.suffix), (self.table, SERVER_NAME)
        old = document.get(keys)
        if old is None:
            document.put(keys, self.entry)
        elif _is_own_server(old):
            document.put((*keys, "command"), self.entry["command"])
        else:
            raise ScorecardError(f"`{self.table}.{SERVER_NAME}` is not a server that `sc setup` added. Rename it.")
        return document.text

    def removed(self, text: str) -> str:
        document, keys = Document(text, self.suffix), (self.table, SERVER_NAME)
        if _is_own_server(document.get(keys)):
            document.drop(keys)
        return document.text


class Hooks(Struct, frozen=True):
    program: str
    name: str = "hooks"

    def added(self, text: str) -> str:
        """A handler that is there keeps the user's own matcher and timeout."""
        document, command = Document(text, ".json"), f"{shlex.quote(self.program)} hook"
        for event, (group,) in hook_settings(command).items():
            if places := _own_handlers(document, event):
                for index, position in places:
                    document.put(("hooks", event, index, "hooks", position, "command"), command)
            else:
                document.put(("hooks", event, len(document.indexes(("hooks", event)))), group)
        return document.text

    def removed(self, text: str) -> str:
        document = Document(text, ".json")
        for event in hook_settings(self.program):
            for index, position in reversed(_own_handlers(document, event)):
                handlers = ("hooks", event, index, "hooks")
                document.drop((*handlers, position) if len(document.get(handlers)) > 1 else handlers[:-1])
        return document.text


def _is_own_server(entry: Any) -> bool:
    return isinstance(entry, dict) and PurePath(str(entry.get("command"))).name == SERVER_PROGRAM


def _own_handlers(document: Document, event: str) -> list[tuple[int, int]]:
    """The index of each one's group, and its position there."""
    return [
        (index, position)
        for index in document.indexes(("hooks", event))
        for position in document.indexes(("hooks", event, index, "hooks"))
        if _HOOK_COMMAND.fullmatch(str(document.get(("hooks", event, index, "hooks", position, "command"))))
    ]

"""What the server and a worker say to each other, a line of JSON at a time."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

Method = Literal["list_tools", "call_tool", "list_resources", "read_resource"]


class Job(Struct, frozen=True):
    method: Method
    name: str = ""
    arguments: dict[str, Any] = {}


class Running(Struct, frozen=True, tag=True):
    steps: tuple[str, ...]


class Reply(Struct, frozen=True, tag=True, kw_only=True):
    result: dict[str, Any] = {}
    """As the protocol spells it."""
    error: str | None = None
    spent: bool = False
    """The worker is not to be used again."""


def line(message: Job | Running | Reply) -> bytes:
    return msgspec.json.encode(message) + b"\n"

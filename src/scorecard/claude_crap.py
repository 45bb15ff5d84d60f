"""`.claude-crap.json`, which the agent hooks read so that projects with one need no other settings."""

import msgspec
from msgspec import Struct

from scorecard.config import Table, strictness_named
from scorecard.errors import ScorecardError
from scorecard.text import decode

FILE_NAME = ".claude-crap.json"


class _File(Struct, frozen=True):
    strictness: str | None = None
    exclude: list[str] = []


def parse_agent_settings(data: bytes, source: str) -> Table:
    """In the shape of `analyzer.toml`. Other keys are passed over."""
    try:
        file = msgspec.json.decode(decode(data), type=_File)
    except msgspec.DecodeError as error:
        raise ScorecardError(f"{source} cannot be used: {error}. Correct the file.") from error
    agent = {"strictness": strictness_named(file.strictness, source)} if file.strictness else {}
    return {"agent": agent, "scope": {"exclude": file.exclude}}

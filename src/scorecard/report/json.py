"""The scorecard as JSON."""

import msgspec
from msgspec.structs import replace

from scorecard.model import Scorecard
from scorecard.report.view import View


def render(card: Scorecard, view: View) -> str:
    return encode(replace(card, crap=replace(card.crap, worst=tuple(view.rows(card)))))


def encode(value: object) -> str:
    """`##[` is written with an escape, which means the same in JSON and nothing to a CI runner that reads the log."""
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode().replace("##[", "#\\u0023[") + "\n"

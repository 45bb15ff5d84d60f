"""The scorecard as JSON."""

import msgspec
from msgspec.structs import replace

from scorecard.model import Scorecard
from scorecard.report.view import View


def render(card: Scorecard, view: View) -> str:
    return encode(replace(card, crap=replace(card.crap, worst=tuple(view.rows(card)))))


def encode(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"

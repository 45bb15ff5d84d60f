"""The scorecard as JSON."""

import msgspec
from msgspec.structs import replace

from scorecard.model import Scorecard
from scorecard.report.view import View


def render(card: Scorecard, view: View) -> str:
    rows = tuple(view.rows(card))
    shown = {row.file for row in rows}
    digests = {file: digest for file, digest in card.crap.digests.items() if file in shown}
    return encode(replace(card, crap=replace(card.crap, worst=rows, digests=digests)))


def encode(value: object) -> str:
    """`##[` is written with an escape, which means the same in JSON and nothing to a CI runner that reads the log."""
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode().replace("##[", "#\\u0023[") + "\n"

"""Renders a scorecard. Each format is a module with `render(card, view) -> str`, imported on use."""

from importlib import import_module

from scorecard.model import Scorecard
from scorecard.report.view import View

FORMATS = {"pretty": ".txt", "json": ".json"}
"""Each format, with the extension that selects it for `--out`."""


def render(card: Scorecard, name: str, view: View) -> str:
    text: str = import_module(f"{__name__}.{name}").render(card, view)
    return text

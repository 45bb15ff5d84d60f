"""Renders a scorecard. Each format is a module with `render(card, view) -> str`, imported on use."""

from importlib import import_module

from scorecard.model import Scorecard
from scorecard.report.view import View

FORMATS = ("pretty", "json", "md", "sarif", "html", "github", "gitlab")
EXTENSIONS = {".json": "json", ".md": "md", ".sarif": "sarif", ".html": "html", ".txt": "pretty"}
"""What `--out` writes when no format is named."""
ALL = ("json", "md", "sarif", "html")
"""What `--format all` writes, each with its name as the extension."""


def render(card: Scorecard, name: str, view: View) -> str:
    text: str = import_module(f"{__name__}.{name}").render(card, view)
    return text

"""Puts a page together from its templates, styles and scripts.

To add a section, write `templates/sections/ID.jinja` and list it in `_sections`.
"""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from scorecard import __version__
from scorecard.model import Hotspot, Scorecard
from scorecard.report import view as words
from scorecard.report.changes import changes
from scorecard.report.html.findings import change_in, listed
from scorecard.report.html.functions import Locator, function_data
from scorecard.report.html.movement import movement
from scorecard.report.html.trend import trend
from scorecard.report.view import View
from scorecard.rules import rule_for
from scorecard.text import counted, percent, printable

_HERE = Path(__file__).parent
_MOST_HOTSPOTS = 8
_RISK_GATES = ("crap", "mutation")
_STYLES = ("theme", "layout", "summary", "findings", "charts", "functions", "source")
_EXPLORER = (
    "dom", "data", "state", "highlight", "source", "detail", "marks", "plot", "squarify", "treemap", "table", "main",
)  # fmt: skip
"""In the order in which they run. They share one scope."""


def render(card: Scorecard, view: View, live: str | None = None) -> str:
    """`live` is the stamp of the run under `sc serve`: the page reloads when the server has another."""
    locator = Locator(card.crap.worst)
    moved = movement(card, view.previous)
    data = function_data(card, view.root, locator, moved)
    spots = _hotspots(card, view)
    return _page(
        "report.jinja",
        _EXPLORER if card.crap.worst else (),
        live,
        card=card,
        name=printable(view.root.resolve().name if view.root else Path(card.repo).name),
        sections=_sections(card, view, spots),
        hotspots=view.hotspots,
        spots=spots,
        moved=moved,
        has_reach=any(row.reach for row in card.crap.worst),
        has_unmeasured=any(row.coverage is None for row in card.crap.worst),
        changes=changes(card, view.previous),
        findings=listed(card),
        trend=trend(view.history),
        locator=locator,
        sources_left_out=data.sources.left_out(),
        data=_as_script(data),
    )


def render_notice(title: str, advice: str, live: str) -> str:
    """What `sc serve` shows when it has no report."""
    return _page("notice.jinja", (), live, title=title, advice=advice)


def _hotspots(card: Scorecard, view: View) -> Sequence[Hotspot]:
    """Among the files that this run scored. One file is no ranking."""
    scored = {row.file for row in card.crap.worst if row.file}
    spots = [spot for spot in view.hotspots.hotspots if spot.file in scored] if view.hotspots else []
    return spots[:_MOST_HOTSPOTS] if len(spots) > 1 else []


def _sections(card: Scorecard, view: View, spots: Sequence[Hotspot]) -> dict[str, str]:
    """The id and title of each section that has something to show. Findings lead when only they explain a failure."""
    urgent = any(g.enforced and g.status in ("fail", "unavailable") and g.id not in _RISK_GATES for g in card.gates)
    sections = [
        ("gates", "Gates", True),
        ("projects", "Projects", card.projects),
        ("findings", "Findings", urgent),
        ("risk", "Risk", card.crap.worst),
        ("hotspots", "Hotspots", spots),
        ("functions", "Functions", card.crap.worst),
        ("findings", "Findings", not urgent),
        ("trend", "Trend", view.history),
        ("run", "Run", True),
    ]
    return {name: title for name, title, content in sections if content}


def _page(template: str, scripts: tuple[str, ...], live: str | None, **values: Any) -> str:
    style = _bundle("styles", _STYLES, "css")
    script = _bundle("scripts", ("theme", *scripts, *(["live"] if live else [])), "js")
    policy = [
        "default-src 'none'",
        f"style-src {_allowing(style)}",
        f"script-src {_allowing(script)}",
        "img-src data:",
        *(["connect-src 'self'"] if live else []),
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",
    ]
    page = _templates().get_template(template)
    return page.render(style=style, script=script, policy=Markup("; ".join(policy)), live=live, **values) + "\n"


def _bundle(folder: str, names: tuple[str, ...], extension: str) -> Markup:
    return Markup("\n".join((_HERE / folder / f"{name}.{extension}").read_text("utf-8") for name in names))


def _allowing(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"


def _as_script(data: object) -> Markup:
    """JSON with no `<`, so nothing in it can end its element, and nothing that a terminal or a CI runner obeys."""
    text = msgspec.json.encode(data).decode().replace("<", "\\u003c").replace("##[", "##\\u005b")
    return Markup(re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", text))


def _as_text(value: object) -> object:
    """Escaping leaves control characters and direction overrides, which would garble the page.

    It also leaves what a CI runner obeys when the page is printed to its log.
    """
    if type(value) is not str:
        return value
    text = str(escape("\n".join(map(printable, value.expandtabs(4).split("\n")))))
    return Markup(text.replace("::", "&#58;:").replace("##[", "##&#91;"))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(words=words, counted=counted, rule_for=rule_for, version=__version__)
    environment.filters.update(change=change_in, percent=percent, number="{:,}".format)
    return environment

"""The CSS that a page itself declares, as far as it decides what text looks like."""

import re
from contextlib import suppress

import turbohtml
from turbohtml.cssom import StyleDeclaration, StyleSheet

from scorecard.markup import UNKNOWN_STYLE, Values

_WANTED = re.compile(r"color|background(-color|-image)?|font(-size|-weight)?|display|visibility|position|text-shadow")
_STATE = re.compile(r"::|:(hover|focus|active|visited|before|after)")


def declared(text: str | None) -> Values:
    """Of a `style` attribute."""
    return dict(UNKNOWN_STYLE) if text is None else _wanted(StyleDeclaration.parse(text))


def _wanted(block: StyleDeclaration) -> Values:
    return {name: block[name].lower() for name in block if _WANTED.fullmatch(name)}


class Sheets:
    """The `<style>` rules outside at-rules. Where two disagree about an element, the value counts as unknown."""

    def __init__(self, document: turbohtml.Document) -> None:
        self._styles: dict[turbohtml.Element, Values] = {}
        for sheet in document.select("style:not([media])"):
            for rule in StyleSheet(sheet.text).rules:
                selector = ",".join(part for part in rule.selector_text.split(",") if not _STATE.search(part))
                if selector and (style := _wanted(rule.style)):
                    with suppress(ValueError):  # A browser drops a rule whose selector it cannot read, too.
                        self._apply(style, document.select(selector))

    def _apply(self, style: Values, elements: list[turbohtml.Element]) -> None:
        for element in elements:
            known = self._styles.setdefault(element, {})
            known |= {name: value if known.get(name, value) == value else None for name, value in style.items()}

    def style_of(self, element: turbohtml.Element) -> Values:
        return self._styles.get(element, {})

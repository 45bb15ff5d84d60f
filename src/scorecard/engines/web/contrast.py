"""Text against its background, where the file itself settles both colours."""

import math
import re
from collections.abc import Iterator, Sequence

from scorecard.engines.web.document import Document, Problems, word
from scorecard.markup import OPAQUE, Element

Colour = tuple[float, ...]
_NORMAL, _LARGE = 4.5, 3.0
_BACKGROUNDS = ("background", "background-color", "background-image")
_SIZE = re.compile(r"(\d+(?:\.\d+)?)(px|pt|rem|)")
_PIXELS = {"px": 1, "": 1, "pt": 4 / 3, "rem": 16}
_HEADING_PIXELS = {"h1": 32.0, "h2": 24.0, "h3": 18.72}
_OWN_COLOURS = ("a", "button", "mark", "option", "select", "dialog", OPAQUE)


def contrast(document: Document) -> Problems:
    if not any("color" in element.style for element in document.elements):
        return
    seen = set()
    for element, chain in _texts(document):
        colours, needed = _colours(chain), _LARGE if _may_be_large(chain) else _NORMAL
        if colours and colours not in seen and (ratio := _ratio(*colours)) < needed and document.is_judged(element):
            seen.add(colours)
            yield element, f"The text's contrast is {math.floor(ratio * 100) / 100:g}:1, and needs {needed:g}:1"


def _texts(document: Document) -> Iterator[tuple[Element, list[Element]]]:
    """Each element that has text, with those that its style is known to come from."""
    # Any other sheet may restyle the elements in between, so nothing can be said to be inherited.
    inherits = document.is_page and not any("stylesheet" in word(link, "rel") for link in document.tagged("link"))
    for element in document.elements:
        if element.has_text and "disabled" not in element.attributes:
            yield element, _inheritance(document, element) if inherits else [element]


def _inheritance(document: Document, element: Element) -> list[Element]:
    """The element and its ancestors, up to one that browsers colour themselves or that may lie over something else."""
    chain = []
    for outer in (element, *document.ancestors(element)):
        chain.append(outer)
        if outer.tag in _OWN_COLOURS or outer.style.get("position", "static") not in ("static", "relative"):
            break
    return chain


def _colours(chain: Sequence[Element]) -> tuple[Colour, Colour] | None:
    text = next((outer.style["color"] for outer in chain if "color" in outer.style), None)
    if any("text-shadow" in outer.style for outer in chain):
        return None
    front, back = _opaque_colour(text), _opaque_colour(_background(chain))
    return (front, back) if front and back else None


def _background(chain: Sequence[Element]) -> str | None:
    for outer in chain:
        if layers := [outer.style[name] for name in _BACKGROUNDS if name in outer.style]:
            return layers[0] if len(layers) == 1 else None
    return None


def _opaque_colour(value: str | None) -> Colour | None:
    from tinycss2.color4 import Color, parse_color

    colour = parse_color(value) if value else None
    if not isinstance(colour, Color) or colour.alpha != 1 or colour.space not in ("srgb", "hsl", "hwb"):
        return None
    return tuple(min(1.0, max(0.0, channel or 0.0)) for channel in colour.to("srgb").coordinates)


def _may_be_large(chain: Sequence[Element]) -> bool:
    """24 pixels, or 18.66 in bold."""
    bold = any(outer.tag in ("b", "strong", *_HEADING_PIXELS) or "font-weight" in outer.style for outer in chain)
    pixels = next((size for outer in chain if (size := _pixels(outer))), 16)
    return pixels >= (18.66 if bold else 24)


def _pixels(element: Element) -> float | None:
    if "font-size" not in element.style and "font" not in element.style:
        return _HEADING_PIXELS.get(element.tag)
    size = _SIZE.fullmatch(element.style.get("font-size") or "")
    return float(size[1]) * _PIXELS[size[2]] if size else math.inf


def _ratio(front: Colour, back: Colour) -> float:
    darker, lighter = sorted(map(_luminance, (front, back)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4) for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue

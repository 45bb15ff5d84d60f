"""JSX to elements."""

import re
from collections.abc import Sequence

from msgspec import msgpack
from tree_sitter import Node

from scorecard.markup import OPAQUE, UNKNOWN_STYLE, Element, Markup, Values
from scorecard.syntax.nodes import line, parts, text

ELEMENTS = ("jsx_element", "jsx_self_closing_element")
_NATIVE = re.compile(r"[a-z][a-zA-Z\d]*")
_SPELLINGS = {"htmlfor": "for", "classname": "class"}
_CONTENT = ("children", "dangerouslysetinnerhtml", "innerhtml", "textcontent", "innertext")
_ABSENT = ("false", "null", "undefined")


def read_jsx(nodes: Sequence[Node]) -> Markup:
    """`nodes` are in source order, outer before inner."""
    elements: list[Element] = []
    around: list[tuple[Node, int]] = []
    for node in nodes:
        while around and around[-1][0].end_byte <= node.start_byte:
            around.pop()
        outer, parent = around[-1] if around else (None, None)
        index = len(elements)
        element, computed = _element(node, parent, index)
        if parent is not None and node.parent == outer and elements[parent].tag != OPAQUE:
            element.branch = elements[parent].branch
        if _follows_expression(node):
            elements.append(Element(OPAQUE, element.line, parent, index))
        around.append((node, len(elements)))
        elements.append(element)
        if computed:
            elements.append(Element(OPAQUE, element.line, len(elements) - 1, index))
    return Markup(kind="part", packed=msgpack.encode(elements))


def _element(node: Node, parent: int | None, branch: int) -> tuple[Element, bool]:
    """Also whether some of its content is computed."""
    opening = node.child_by_field_name("open_tag") or node
    name = text(opening.child_by_field_name("name")) or "fragment"
    element = Element(name if _NATIVE.fullmatch(name) and not node.has_error else OPAQUE, line(node), parent, branch)
    for attribute in opening.children_by_field_name("attribute"):
        _read_attribute(attribute, element)
    content = parts(node)[1:-1] if node.type == "jsx_element" else []
    element.has_text = any(map(_is_text, content))
    return element, any(map(_is_computed, content)) or not element.attributes.keys().isdisjoint(_CONTENT)


def _is_text(node: Node) -> bool:
    if node.type == "jsx_expression":
        return any(part.type == "string" and text(part)[1:-1].strip() for part in parts(node))
    return node.type not in ELEMENTS and text(node).strip() not in ("", "&nbsp;")


def _is_computed(node: Node) -> bool:
    return node.type == "jsx_expression" and any(part.type != "string" for part in parts(node))


def _follows_expression(node: Node) -> bool:
    before = node.prev_named_sibling
    while before and before.type == "jsx_text":
        before = before.prev_named_sibling
    return before is not None and _is_computed(before)


def _read_attribute(attribute: Node, element: Element) -> None:
    if attribute.type != "jsx_attribute":
        element.spread = True
        return
    key, *values = parts(attribute)
    name = text(key).lower()
    value = values[0] if values else None
    if value and value.type == "jsx_expression":
        value = next(iter(parts(value)), value)
    if value is None:
        element.attributes[name] = "true" if name.startswith("aria-") else ""
    elif name == "style":
        element.style = _style(value)
    elif value.type not in _ABSENT:
        element.attributes[_SPELLINGS.get(name, name)] = _literal(value)


def _style(value: Node) -> Values:
    pairs = [(part.child_by_field_name("key"), part.child_by_field_name("value")) for part in parts(value)]
    if value.type != "object" or not all(key and setting for key, setting in pairs):
        return dict(UNKNOWN_STYLE)
    names = (re.sub("(?=[A-Z])", "-", text(key).strip("\"'")).lower() for key, _ in pairs)
    return {name: setting and _literal(setting) for name, (_, setting) in zip(names, pairs, strict=True)}


def _literal(value: Node) -> str | None:
    if value.type == "string":
        return text(value)[1:-1]
    return text(value) if value.type in ("number", "true") else None

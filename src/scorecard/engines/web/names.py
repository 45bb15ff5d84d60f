"""The rules that images, fields and controls have a name for a screen reader to say."""

from itertools import takewhile

from scorecard.engines.web.document import Document, Problems, may_have, word
from scorecard.markup import OPAQUE, Element

_NAMING = ("aria-label", "aria-labelledby", "title")
_NOT_FIELDS = ("hidden", "submit", "reset", "button", "image")


def has_name(document: Document, element: Element) -> bool:
    """From its attributes or its content. True also when that cannot be known."""
    return any(
        inner.tag == OPAQUE or inner.spread or may_have(inner, "alt", *_NAMING) or _is_spoken(document, inner)
        for inner in (element, *document.descendants(element))
    )


def _is_spoken(document: Document, element: Element) -> bool:
    silenced = any(word(outer, "aria-hidden") == "true" for outer in (element, *document.ancestors(element)))
    return element.has_text and not silenced


def _is_decoration(element: Element) -> bool:
    return element.attributes.get("role", "") in (None, "none", "presentation")


def img_alt(document: Document) -> Problems:
    for image in document.tagged("img"):
        described = "alt" in image.attributes or may_have(image, *_NAMING) or _is_decoration(image)
        if not described and document.is_judged(image):
            yield image, "<img> has no alt"
    for image in _other_images(document):
        if not has_name(document, image) and document.is_judged(image):
            yield image, f"<{image.tag}> is an image with no text alternative"


def _other_images(document: Document) -> list[Element]:
    return [
        *(button for button in document.tagged("input") if word(button, "type") == "image"),
        *(area for area in document.tagged("area") if "href" in area.attributes),
        *(image for image in document.with_role("img") if image.tag != "img"),
    ]


def label(document: Document) -> Problems:
    for field in document.tagged("input", "select", "textarea"):
        if field.attributes.get("type", "") is None or word(field, "type") in _NOT_FIELDS:
            continue
        labelled = may_have(field, *_NAMING) or _is_target(document, field) or _is_wrapped(document, field)
        if not labelled and document.is_judged(field):
            only = ", only a placeholder" if may_have(field, "placeholder") else ""
            yield field, f"<{field.tag}> has no label{only}"


def _is_target(document: Document, field: Element) -> bool:
    if not may_have(field, "id"):
        return False
    # The label of a field in a component or a partial may be in another file.
    return not document.label_targets.isdisjoint((field.attributes["id"], None)) or not document.is_complete


def _is_wrapped(document: Document, field: Element) -> bool:
    """A component around the field may be its label, but not one around its whole form."""
    around = takewhile(lambda outer: outer.tag != "form", document.ancestors(field))
    return any(outer.tag in ("label", OPAQUE) for outer in around)


def name(document: Document) -> Problems:
    for control in _controls(document):
        if not has_name(document, control) and document.is_judged(control) and not _is_named_outside(document, control):
            yield control, f"<{control.tag}> has no text or label to name it"
    for frame in document.tagged("iframe"):
        if not may_have(frame, *_NAMING) and not _is_decoration(frame) and document.is_judged(frame):
            yield frame, "<iframe> has no title"


def _controls(document: Document) -> list[Element]:
    inputs = (field for field in document.tagged("input") if word(field, "type") == "button")
    return [
        *document.tagged("button"),
        *(link for link in document.tagged("a") if "href" in link.attributes),
        *(button for button in inputs if not may_have(button, "value")),
        *(control for control in document.with_role("button", "link") if control.tag != "input"),
    ]


def _is_named_outside(document: Document, control: Element) -> bool:
    """By a label; or a component may name its direct child, as tooltips do, or fill it, as translation does."""
    parent = next(document.ancestors(control), control)
    labelled = may_have(control, "id") and control.attributes["id"] in document.label_targets
    return labelled or parent.tag in (OPAQUE, "label")

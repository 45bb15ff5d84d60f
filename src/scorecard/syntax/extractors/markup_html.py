"""Pages, server templates and Vue templates to elements, through an HTML5 parser."""

import re
from collections.abc import Sequence
from itertools import count

import turbohtml
from msgspec import msgpack

from scorecard.markup import OPAQUE, SCRIPT_WORD, Element, Markup
from scorecard.syntax.extractors.markup_faults import VOID, faults_in
from scorecard.syntax.extractors.markup_styles import Sheets, declared
from scorecard.syntax.extractors.markup_templates import CONTROL, bind, is_computed, masked

_GENERATED = re.compile(
    r"""<meta\s+(?=[^>]*name=["']?generator)[^>]*(?:docutils|sphinx|doxygen|doc\b|docs\b|docbook|asciidoc|texi|latex)"""
    r"|<!--\s*(?:generated (?:by|with)|created by gnu|this (?:file|page) (?:is|was) (?:\w+[ -])?generated)"
    r"|data-content_root=|documentation_options\.js|<title>(?:JSDoc: |(?:Code coverage|Coverage) (?:report|for))",
    re.IGNORECASE,
)
_TEMPLATE_PATH = re.compile(
    r"(?:^|/)_?(?:templates?|includes?|partials?|layouts?|views|fragments|snippets)/"
    r"|(?:^|/)(?:_[^/]*|(?:head|header|layout|template)|[^/]*\.(?:component|tpl|tmpl|template|inc))\.\w+$",
    re.IGNORECASE,
)
_HALF_A_PAGE = re.compile(r"(header|footer|layout|template)[^/]*$", re.IGNORECASE)
_OPENS_DOCUMENT = re.compile(r"<(?:!doctype|html|head|body)[\s>]", re.IGNORECASE)
_CLOSES_DOCUMENT = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_THYMELEAF = re.compile(r"\s(?:th|layout):[a-z]+=")
_COMPONENT = re.compile(r"<(/?)(?=[A-Z])")
_REPAIRED = re.compile(r"<(/?)(?=(?:a|button|form|p|select)[\s/>])")
_SELF_CLOSED = re.compile(r"""<([a-z][\w.-]*)((?:\s(?:"[^"]*"|'[^']*'|[^'"<>/])*+)?)/>""")
_PLACEHOLDERS = ("slot", "component", "transition", "teleport", "suspense")
_NOT_TEXT = ("script", "style", "textarea", "iframe")


def read_page(path: str, source: str) -> Markup:
    if _GENERATED.search(source):
        return Markup(kind="generated")
    text = masked(source)
    document = turbohtml.parse(text)
    elements = _Reader(Sheets(document)).read(document.children)
    if not _is_whole(path, text):
        return Markup(kind="part", packed=msgpack.encode(elements))
    return Markup(
        kind="page",
        packed=msgpack.encode(elements),
        served=not _TEMPLATE_PATH.search(path),
        anchors=_anchors(document, elements),
        faults=faults_in(text, document.errors),
    )


def read_vue(source: str) -> Markup | None:
    """Vue tells `<Button>` from `<button>`, repairs no nesting and lets any tag close itself, unlike HTML."""
    text = _REPAIRED.sub(r"<\1native-", _COMPONENT.sub(r"<\1component-", masked(source)))
    text = _SELF_CLOSED.sub(lambda tag: tag[0] if tag[1] in VOID else f"<{tag[1]}{tag[2]}></{tag[1]}>", text)
    template = turbohtml.parse(text).select_one("template")
    if template is None or template.attrs.get("lang", "html") != "html":
        return None
    return Markup(kind="part", packed=msgpack.encode(_Reader(None).read(template.children)))


def _is_whole(path: str, text: str) -> bool:
    if CONTROL in text or _THYMELEAF.search(text):
        return False
    if _TEMPLATE_PATH.search(path) or _HALF_A_PAGE.search(path):
        return bool(_OPENS_DOCUMENT.search(text) and _CLOSES_DOCUMENT.search(text))
    return path.lower() in ("index.html", "index.htm") or bool(_OPENS_DOCUMENT.search(text))


def _anchors(document: turbohtml.Document, elements: Sequence[Element]) -> frozenset[str] | None:
    names = [element.attributes.get("id", "") for element in elements]
    names += [element.attributes.get("name", "") for element in elements if element.tag == "a"]
    if None in names or any(element.tag == OPAQUE for element in elements):
        return None
    scripted = (word for script in document.iter_elements("script") for word in SCRIPT_WORD.findall(script.text))
    return frozenset(filter(None, names)).union(scripted)


class _Reader:
    def __init__(self, sheets: Sheets | None) -> None:
        self._sheets = sheets
        self._elements: list[Element] = []
        self._branches = count(1)
        self._statements = 0
        self._numbers: dict[tuple[int, int], int] = {}

    def read(self, roots: Sequence[turbohtml.Node]) -> list[Element]:
        """It does not recurse, so depth is no limit."""
        waiting: list[tuple[turbohtml.Node, int | None, int]] = [(node, None, 0) for node in reversed(roots)]
        while waiting:
            node, parent, branch = waiting.pop()
            if isinstance(node, turbohtml.Text):
                self._text(node.data, parent)
                continue
            if isinstance(node, turbohtml.Element):
                parent, branch = self._element(node, parent, branch)
            waiting += [(child, parent, branch) for child in reversed(node.children)]
        return self._elements

    def _text(self, text: str, parent: int | None) -> None:
        if parent is None or text.isspace() or self._elements[parent].tag in _NOT_TEXT:
            return
        self._elements[parent].has_text = True
        if is_computed(text):
            self._statements += CONTROL in text
            self._elements.append(Element(OPAQUE, 0, parent, 0))

    def _element(self, node: turbohtml.Element, parent: int | None, branch: int) -> tuple[int, int]:
        tag, index = _tag(node), len(self._elements)
        element = Element(tag, node.source_line or 0, parent, 0)
        computed, conditional = _read_attributes(node, element)
        if conditional or tag in ("template", "noscript") or (parent is not None and not self._elements[parent].tag):
            branch = next(self._branches)
        # Any statement may be an `else`, so what follows it is another branch.
        element.branch = self._numbers.setdefault((branch, self._statements), len(self._numbers))
        if self._sheets:
            element.style = self._sheets.style_of(node) | element.style
        self._elements.append(element)
        if computed:
            self._elements.append(Element(OPAQUE, 0, index, 0))
        return index, branch


def _tag(node: turbohtml.Element) -> str:
    tag = node.tag.removeprefix("native-")
    return tag if tag.isalnum() and tag not in _PLACEHOLDERS and "th:replace" not in node.attrs else OPAQUE


def _read_attributes(node: turbohtml.Element, element: Element) -> tuple[bool, bool]:
    """Returns whether the content is computed, and whether the element is conditional."""
    directives = []
    for name, value in node.attrs.items():
        text = " ".join(value) if isinstance(value, list) else value or ""
        element.attributes.setdefault(name, None if is_computed(text) else text)
        if not name.isalpha():
            directives.append(bind(element, name))
    if "style" in element.attributes:
        element.style = declared(element.attributes.pop("style"))
    return any(computed for computed, _ in directives), any(conditional for _, conditional in directives)

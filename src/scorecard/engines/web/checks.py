"""Runs the three engines over each file's markup."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from scorecard.engines.subject import Facts, Subject
from scorecard.engines.web.a11y import a11y_findings
from scorecard.engines.web.document import Document, word
from scorecard.engines.web.links import Links
from scorecard.engines.web.selection import Bundlers, is_site, own_sources
from scorecard.engines.web.site import Site
from scorecard.markup import OPAQUE
from scorecard.model import Check, Finding
from scorecard.rules import A11Y_CRITERIA, finding

_NOT_FOR_FRAMES = ("html.viewport", "a11y.document-title", "a11y.landmark")
_IDLE = {
    "html": "no whole HTML page to check",
    "links": "no static HTML page to check",
    "a11y": "no HTML, JSX or Vue markup to check",
}


def run(subject: Subject, facts: Facts) -> list[Check]:
    config, site, bundlers = subject.config, Site(subject), Bundlers(subject)
    links, rules = Links(site, facts), [rule for rule in A11Y_CRITERIA if rule not in config.a11y.disabled]
    found: dict[str, list[Finding]] = defaultdict(list)
    for document in _documents(subject, facts, bundlers):
        if document.is_page:
            found["html"] += _applicable(_html_findings(document), site)
        if _has_address(document, subject) and not bundlers.builds(document.path):
            links.add(document)
        if rules:
            found["a11y"] += _applicable(a11y_findings(document, rules), site)
    if links.pages:
        found["links"] += links.findings()
    return _checks(found, _IDLE if rules else _IDLE | {"a11y": "every rule is in a11y.disable"})


def _checks(found: Mapping[str, list[Finding]], idle: Mapping[str, str]) -> list[Check]:
    return [Check(n, findings=tuple(found[n])) if n in found else Check(n, "skipped", why) for n, why in idle.items()]


def _applicable(findings: Iterable[Finding], site: Site) -> list[Finding]:
    return [found for found in findings if not (found.rule in _NOT_FOR_FRAMES and site.is_framed(found.file or ""))]


def _documents(subject: Subject, facts: Facts, bundlers: Bundlers) -> Iterator[Document]:
    for source in own_sources(subject):
        markup = facts[source.path].markup if source.path in facts else None
        if markup is None or markup.kind == "generated":
            continue
        document = Document(source.path, markup)
        is_shell = source.language == "html" and bundlers.builds(source.path) and _is_empty_document(document)
        if not is_shell:
            yield document


def _is_empty_document(document: Document) -> bool:
    """A mount point for a script, with at most a few words to show while it loads."""
    has_content = document.has_text and document.tagged("h1", "h2", "h3", "main", "nav", "form", "li", "table")
    return any(element.line for element in document.tagged("html", "head", "body")) and not has_content


def _has_address(document: Document, subject: Subject) -> bool:
    """In an application, a page with values put into it is a view, and is served under some route."""
    return document.markup.served and (is_site(subject) or not document.tagged(OPAQUE))


def _html_findings(page: Document) -> Iterator[Finding]:
    for fault in page.markup.faults:
        yield finding(f"html.{fault.rule}", fault.message, file=page.path, line=fault.line, end_line=fault.end_line)
    if page.markup.served and _lacks_viewport(page):
        # The span covers the head, so that a diff which removes the tag keeps the finding.
        start, end = (next((element.line for element in page.tagged(tag)), 0) for tag in ("head", "body"))
        message = "The page has no viewport, so phones show it zoomed out"
        yield finding("html.viewport", message, file=page.path, line=start or 1, end_line=max(start, end))


def _lacks_viewport(page: Document) -> bool:
    if page.redirects or page.tagged("frameset") or page.has_computed_head:
        return False
    return not any(word(meta, "name") == "viewport" or meta.spread for meta in page.tagged("meta"))

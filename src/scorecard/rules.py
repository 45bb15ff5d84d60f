"""The one table of engines, gates and rules."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from scorecard.model import Check, Dimension, Disposition, Finding, Severity, Span

ENGINES = (
    "compile", "tests", "coverage", "complexity", "crap", "sca", "secrets", "perf",
    "lint", "html", "links", "a11y", "spec", "mutation", "llm", "integrity",
)  # fmt: skip

GATES = {
    "types": "compile",
    "tests": "tests",
    "lint": "lint",
    "crap": "crap",
    "secrets": "secrets",
    "sca": "sca",
    "html": "html",
    "links": "links",
    "a11y": "a11y",
    "spec": "spec",
    "mutation": "mutation",
    "integrity": "integrity",
    "rating": None,
}
"""Each gate, in report order, with the engine that feeds it."""

DEFAULT_GATES = ("types", "tests", "crap", "secrets", "lint")
DIMENSIONS: tuple[Dimension, ...] = ("correctness", "efficiency", "maintainability", "security", "a11y")
EFFORT_MINUTES: dict[Severity, int] = {"error": 60, "warning": 30, "note": 10}

A11Y_CRITERIA = {
    "img-alt": "1.1.1", "label": "1.3.1", "name": "4.1.2", "heading-order": "1.3.1", "html-lang": "3.1.1",
    "document-title": "2.4.2", "duplicate-id": "4.1.2", "landmark": "2.4.1", "tabindex": "2.4.3", "autoplay": "1.4.2",
    "contrast": "1.4.3",
}  # fmt: skip
"""Each a11y rule, with its WCAG 2.2 success criterion."""


class Rule(NamedTuple):
    id: str
    """`family.*` stands for every rule of that family that has no row of its own."""
    engine: str
    gate: str | None
    dimension: Dimension | None
    severity: Severity
    summary: str
    fix: str


# fmt: off
_TABLE = (
    Rule("compile.error", "compile", "types", "correctness", "error",
         "The code does not compile.", "Fix the error at this line."),
    Rule("compile.failed", "compile", "types", "correctness", "error",
         "The build failed without naming a line.", "Run the build command and fix what it reports."),
    Rule("test.failed", "tests", "tests", "correctness", "error",
         "A test failed.", "Fix the code, or the test if it expects the wrong thing."),
    Rule("lint.failed", "lint", "lint", "correctness", "error",
         "The linter reported a problem.", "Fix what the linter reports."),
    Rule("crap.over_threshold", "crap", "crap", "maintainability", "error",
         "A function is too complex for how little of it is tested.", "Test its uncovered lines, or split it."),
    Rule("complexity.untested", "crap", "crap", "maintainability", "error",
         "A very complex function has no test at all.", "Write tests that call it and check the results."),
    Rule("secrets.*", "secrets", "secrets", "security", "error",
         "A credential is in a file that git would commit.",
         "Revoke it, then load it from the environment. If it is not real, add `sc:allow` to the line."),
    Rule("secrets.partial", "secrets", "secrets", "security", "error",
         "A text file is too large to scan whole.", "Ignore it in git, or add it to secrets.allow_paths."),
    Rule("secrets.unreadable", "secrets", "secrets", "security", "error",
         "A file could not be read, so it was not scanned.", "Make it readable, or add it to secrets.allow_paths."),
    Rule("spec.missing_file", "spec", "spec", "maintainability", "error",
         "A file that the spec names does not exist.", "Add the file, or correct the spec."),
    Rule("spec.missing_item", "spec", "spec", "maintainability", "error",
         "A symbol that the spec names is nowhere in the code.", "Implement it, or correct the spec."),
    Rule("spec.llm_gap", "llm", None, "maintainability", "warning",
         "A language model thinks that the code misses a requirement.", "Check the claim: a model can be wrong."),
    Rule("mutation.survivor", "mutation", "mutation", "maintainability", "error",
         "The code was changed, and every test still passed.",
         "Add a test that fails on this change. If it makes no difference, add `sc:no-mutate` to the line."),
    Rule("html.parse", "html", "html", "correctness", "error",
         "A page breaks HTML's syntax.", "Correct the markup at this line."),
    Rule("html.doctype", "html", "html", "correctness", "error",
         "A page has no doctype, or one that selects quirks mode.", "Start the page with `<!doctype html>`."),
    Rule("html.viewport", "html", "html", "correctness", "error",
         "A page has no viewport.",
         'Add `<meta name="viewport" content="width=device-width, initial-scale=1">` to its head.'),
    Rule("html.misnested", "html", "html", "correctness", "error",
         "Tags overlap, or an element is where it cannot be.",
         "Close elements in the reverse of the order that they were opened in, each once."),
    Rule("html.unclosed", "html", "html", "correctness", "error",
         "An element that needs an end tag has none.",
         "Add its end tag, or that of an element of the same kind inside it."),
    Rule("links.missing", "links", "links", "maintainability", "warning",
         "A link leads to a file or fragment that does not exist.", "Correct the link, or add its target."),
    Rule("a11y.img-alt", "a11y", "a11y", "a11y", "warning",
         "An image has no text alternative.", 'Describe it in `alt`, or write `alt=""` if it is decoration.'),
    Rule("a11y.label", "a11y", "a11y", "a11y", "warning",
         "A form field has no label.", "Give it a `<label>`, or an `aria-label`."),
    Rule("a11y.name", "a11y", "a11y", "a11y", "warning",
         "A button, link or frame has no name to be read out.",
         "Give it text or an `aria-label`; give a frame a `title`."),
    Rule("a11y.heading-order", "a11y", "a11y", "a11y", "warning",
         "A heading skips a level.", "Use the next level down, and set its size in CSS."),
    Rule("a11y.html-lang", "a11y", "a11y", "a11y", "warning",
         "A page does not state its language.", 'State it, as in `<html lang="en">`.'),
    Rule("a11y.document-title", "a11y", "a11y", "a11y", "warning",
         "A page has no title.", "Put a `<title>` that describes the page in its head."),
    Rule("a11y.duplicate-id", "a11y", "a11y", "a11y", "warning",
         "Two elements have the same id.", "Give each its own id, or use a class."),
    Rule("a11y.landmark", "a11y", "a11y", "a11y", "warning",
         "A page has no main landmark, or several.", "Put the page's own content in one `<main>`."),
    Rule("a11y.tabindex", "a11y", "a11y", "a11y", "warning",
         "A positive tabindex changes the focus order.", "Use 0, and put the elements in order in the markup."),
    Rule("a11y.autoplay", "a11y", "a11y", "a11y", "warning",
         "Sound starts by itself and cannot be stopped.", "Remove `autoplay`, or add `muted` or `controls`."),
    Rule("a11y.contrast", "a11y", "a11y", "a11y", "warning",
         "Text is too faint against its background.", "Darken one colour or lighten the other."),
    Rule("sca.undeclared_dependency", "sca", "sca", "security", "warning",
         "An imported package is installed or locked, but the manifest does not declare it.", "Declare it."),
    Rule("sca.hallucinated_import", "sca", "sca", "security", "warning",
         "An import resolves nowhere.", "Correct the name, or declare the package once you know that it is real."),
    Rule("integrity.policy", "integrity", "integrity", "maintainability", "warning",
         "The change loosens the gate's own settings or baseline.",
         "Undo it and fix the code instead, or have a person approve it."),
    Rule("integrity.test_removed", "integrity", "integrity", "maintainability", "warning",
         "The change deletes or skips a test or an assertion.",
         "Restore it and make it pass, or have a person agree that it is no longer needed."),
    Rule("integrity.suppression", "integrity", "integrity", "maintainability", "warning",
         "The change silences a check.", "Remove the directive and fix what it hides, or have a person approve it."),
    Rule("integrity.no_assertion", "integrity", "integrity", "maintainability", "warning",
         "A new test checks nothing.", "Assert the result or the effect that the code should have."),
    Rule("perf.nested_loop", "perf", None, "efficiency", "warning",
         "An inner loop searches a whole collection for each item of the outer loop.",
         "Build a map or a set from the collection once, before the outer loop, and look items up in it."),
    Rule("perf.clone_in_loop", "perf", None, "efficiency", "warning",
         "A loop copies a value that does not change in it.",
         "Share the value, or copy it once before the loop, unless each round needs its own."),
    Rule("coverage.missing", "coverage", None, "maintainability", "warning",
         "No coverage was measured.", "Add tests, or supply a coverage report."),
    Rule("coverage.unmatched", "coverage", None, "maintainability", "warning",
         "A path in the coverage report matches no source file, or several.",
         "Write the report with paths that are absolute or relative to the project."),
    Rule("coverage.stale", "coverage", None, "maintainability", "warning",
         "A source file is newer than the coverage report.", "Run the tests again to refresh the report."),
    Rule("coverage.not_built", "coverage", None, None, "note",
         "Some functions are compiled out on this platform.", "Analyse on the other platforms too, to score them."),
    Rule("syntax.skipped", "complexity", None, "maintainability", "warning",
         "A source file could not be parsed, so its functions are not scored.",
         "Split the file, or add it to scope.exclude."),
    Rule("syntax.approximate", "complexity", None, None, "note",
         "The grammar could not parse part of a file, so its complexity may be off.",
         "Nothing, if the code compiles."),
    Rule("engine.unavailable", "", None, None, "warning",
         "A check should have run and could not.", "Install what is missing."),
)
# fmt: on

RULES = {rule.id: rule for rule in _TABLE}


def rule_for(rule_id: str) -> Rule | None:
    return RULES.get(rule_id) or RULES.get(rule_id.partition(".")[0] + ".*")


def finding(
    rule_id: str,
    message: str,
    *,
    file: str | None = None,
    line: int | None = None,
    end_line: int | None = None,
    symbol: str | None = None,
    action: str | None = None,
    engine: str | None = None,
    evidence: dict[str, Any] | None = None,
) -> Finding:
    """A finding of a rule in the table. It gets its id when the scorecard is assembled."""
    rule = rule_for(rule_id)
    if rule is None:
        raise KeyError(rule_id)
    return Finding(
        rule=rule_id,
        engine=engine or rule.engine,
        severity=rule.severity,
        disposition=disposition(rule.severity, rule.dimension),
        dimension=rule.dimension,
        effort_minutes=EFFORT_MINUTES[rule.severity] if rule.dimension else 0,
        file=file,
        span=Span(line, end_line or line) if line else None,
        symbol=symbol,
        message=message,
        suggested_action=action or rule.fix,
        evidence=evidence or {},
    )


def disposition(severity: Severity, dimension: Dimension | None) -> Disposition:
    if severity == "error":
        return "fix"
    return "ignore" if severity == "note" or dimension == "efficiency" else "ask"


def unavailable(engine: str, reason: str, fix: str, *, broken: bool = False, output: str = "") -> Check:
    """The check of an engine that should have run and could not."""
    evidence = {"output": output} if output else None
    notice = finding(
        "engine.unavailable", f"{engine} could not run: {reason}", action=fix, engine=engine, evidence=evidence
    )
    return Check(engine, "broken" if broken else "missing", reason, (notice,))


def as_known(found: Finding) -> Finding:
    effort = min(found.effort_minutes, EFFORT_MINUTES["note"])
    return replace(found, known=True, severity="note", disposition="ignore", effort_minutes=effort)


def turned_off(engine: str) -> Check:
    return Check(engine, "skipped", "turned off")

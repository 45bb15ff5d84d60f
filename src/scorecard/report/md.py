"""Markdown for a pull-request comment or a job summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from scorecard.model import Finding, Gate, Row, Scorecard
from scorecard.report.changes import changes
from scorecard.report.view import (
    View,
    change_lines,
    context,
    exit_line,
    gate_detail,
    grouped,
    headline,
    place,
    troubles,
)
from scorecard.text import counted, percent, printable

MARKER = "<!-- scorecard-report -->"
"""Lets a bot find and update its earlier comment."""

_MOST_ROWS = 50
_FINDINGS_PER_RULE = 10
_MOST_CHARACTERS = 300
_OUTPUT_LINES = 10
_MARKS = {"pass": "✅", "fail": "❌", "error": "⚠️", "unavailable": "⚠️", "skipped": "⏭️"}
# Besides markup: `@name` and `#1` would notify people, `www.` and `://` would link, `:x:` and `$x$` would be drawn.
_SPECIAL = re.compile(r"[&<>\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_TRIGGER = re.compile(r"(@|#(?=\d)|:(?=//|[\w+-]+:(?!:))|www(?=\.))")


def render(card: Scorecard, view: View) -> str:
    groups, folded = grouped(card, known=view.verbose)
    blocks = [
        f"{MARKER}\n## {_MARKS[card.verdict]} Scorecard: {card.verdict.upper()}",
        f"**{_text(headline(card))}**  \n{_text(' · '.join(context(card)))}",
        *_no_coverage(groups.pop("coverage.missing", []), folded),
        *(f"**{since.capitalize()}:** {words}" for since, words in changes(card, view.previous).items()),
        *_summary(card),
        *_functions(card, view),
        *_findings(groups),
    ]
    footer = f"<sub>Scorecard {_text(card.version)} · {card.duration_ms / 1000:.1f} s · {exit_line(card)}</sub>"
    return "\n\n".join([*_within_limit(blocks, view.most_bytes), footer]) + "\n"


def _within_limit(blocks: Sequence[str], room: int) -> Iterator[str]:
    for number, block in enumerate(blocks):
        room -= len(block.encode()) + 2
        if room < 0:
            yield f"{counted(len(blocks) - number, 'more section')} left out for size. The JSON report has everything."
            return
        yield block


def _text(value: object) -> str:
    """Shown as written, whatever it holds."""
    text = printable(str(value))
    text = text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"
    return _SPECIAL.sub(lambda match: f"&#{ord(match[0])};", _TRIGGER.sub("\\1\u200b", text))


def _code(value: str | None) -> str:
    return f"<code>{_text(value)}</code>" if value else ""


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], numbers: int = 0) -> str:
    """The first `numbers` columns are set to the right."""
    rule = ["--:"] * numbers + ["---"] * (len(header) - numbers)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rule, *rows])


def _no_coverage(leads: Sequence[Finding], folded: int) -> Iterator[str]:
    for lead in leads[:_FINDINGS_PER_RULE]:
        yield f"> ⚠️ {_code(place(lead))} {_text(lead.message)}. {_text(lead.suggested_action)}"
    if folded:
        yield f"> That alone causes {counted(folded, 'CRAP finding')}, not listed below."


def _summary(card: Scorecard) -> Iterator[str]:
    shown = [gate for gate in card.gates if gate.enforced or gate.status != "skipped"]
    gates = (
        [f"{_MARKS[g.status]} {_text(g.id)}", g.status, "enforced" if g.enforced else "advisory", _why(g, card)]
        for g in shown
    )
    yield _table(["Gate", "Status", "", "Why"], gates)
    if card.projects:
        worst = sorted(card.projects, key=lambda project: project.verdict == "pass")[:_MOST_ROWS]
        projects = (
            [f"{_MARKS[p.verdict]} {_code(p.path)}", _text(p.pack), percent(p.metrics.coverage), _text(troubles(p))]
            for p in worst
        )
        yield _table([_of("Project", len(worst), len(card.projects)), "Pack", "Coverage", "Why"], projects)
    figures = [
        *(f"{score:.2f}" for score in card.scores.values()),
        percent(card.metrics.coverage),
        card.ratings.overall,
    ]
    yield _table([*card.scores, "coverage", "rating"], [figures], len(figures))


def _why(gate: Gate, card: Scorecard) -> str:
    return _text(gate_detail(gate, card) if gate.id == "mutation" else gate.reason or "")


def _of(title: str, shown: int, total: int) -> str:
    return title if shown == total else f"{title} ({shown:,} of {total:,})"


def _functions(card: Scorecard, view: View) -> Iterator[str]:
    if rows := view.rows(card)[:_MOST_ROWS]:
        title = _of("Riskiest functions", len(rows), card.metrics.functions)
        table = _table(["CRAP", "CC", "Coverage", "Function", "Place"], (_row(r, card.crap.threshold) for r in rows), 3)
        yield _details(f"{title}, limit {card.crap.threshold:g}", table, open_=card.metrics.crap_over_threshold > 0)


def _row(row: Row, threshold: float) -> list[object]:
    crap = f"**{row.effective_crap:.1f}**" if row.effective_crap > threshold else f"{row.effective_crap:.1f}"
    return [crap, row.cc, percent(row.coverage), _code(row.symbol), _code(row.file and f"{row.file}:{row.start_line}")]


def _findings(groups: dict[str, list[Finding]]) -> Iterator[str]:
    for rule, findings in groups.items():
        items = [_finding(finding) for finding in findings[:_FINDINGS_PER_RULE]]
        if len(findings) > len(items):
            items.append(f"- and {len(findings) - len(items):,} more, in the JSON report")
        severity = findings[0].severity
        title = f"{_code(rule)} {counted(len(findings), 'finding')}"
        yield _details(title, "\n".join(items), open_=severity == "error" or rule == "engine.unavailable")


def _finding(finding: Finding) -> str:
    label = finding.symbol or finding.evidence.get("code")
    head = " ".join(filter(None, [_code(place(finding)), _code(label)])) or "<b></b>"
    lines = [f"- {head} {_text(finding.message)}", f"→ {_text(finding.suggested_action)}"]
    if change := change_lines(finding, _OUTPUT_LINES):
        lines[1:1] = map(_code, change)
    elif not finding.symbol:
        lines[1:1] = map(_code, filter(None, str(finding.evidence.get("output", "")).split("\n")[-_OUTPUT_LINES:]))
    return "<br>".join(lines)


def _details(title: str, body: str, open_: bool) -> str:
    return f"<details{' open' * open_}><summary>{title}</summary>\n\n{body}\n\n</details>"

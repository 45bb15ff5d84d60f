"""The terminal report."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from scorecard.model import NO_PROJECT, OTHER_LANGUAGE, Finding, Gate, ProjectResult, Row, Scorecard
from scorecard.report.changes import changes
from scorecard.report.terminal import columns, function_table, heading, indented, left_out, show, text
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
from scorecard.text import counted, percent

Parts = Iterator[RenderableType]

_VERDICT_STYLES = {"pass": "bold black on green", "fail": "bold white on red", "error": "bold black on yellow"}
_MARKS = {
    "pass": ("[ok]", "green"),
    "fail": ("[xx]", "red"),
    "skipped": ("[--]", "dim"),
    "unavailable": ("[??]", "yellow"),
}
_SEVERITY_STYLES = {"error": "red", "warning": "yellow", "note": "blue"}
_BAND_STYLES = {"low": "green", "moderate": "", "high": "yellow", "severe": "red", "critical": "bold red"}
_GRADE_STYLES = {"A": "green", "B": "green", "C": "yellow", "D": "red", "E": "red"}
_BASIS_WORDS = {"excluded": "excl.", "not_built": "n/b"}
_UNSEEN = (OTHER_LANGUAGE, NO_PROJECT)
_BAR = 20
_FINDINGS_PER_RULE = 5
_FINDINGS_IN_ALL = 30
_OUTPUT_LINES = 10
_MESSAGE_LENGTH = 400


def render(card: Scorecard, view: View) -> str:
    return show(_parts(card, view), view)


def _parts(card: Scorecard, view: View) -> Parts:
    groups, folded = grouped(card, known=view.verbose)
    yield Text.assemble(text(f"Scorecard {card.version}", "bold"), text("  " + " · ".join([card.repo, *context(card)])))
    yield Text()
    yield _verdict(card, headline(card))
    if leads := groups.pop("coverage.missing", []):
        yield from _no_coverage(leads, folded)
    yield heading("Gates")
    yield columns((_gate(gate, card) for gate in card.gates), "<<<~")
    if card.projects:
        yield heading("Projects")
        yield columns(map(_project, card.projects), "<~<>~")
    yield from _scores(card)
    if lines := changes(card, view.previous):
        yield heading("Changes")
        yield columns(([text(since, "dim"), text(words)] for since, words in lines.items()), "<~")
    yield from _functions(card, view)
    yield from _findings(groups, view)
    if view.verbose:
        yield from _details(card)
    yield from _footer(card)


def _verdict(card: Scorecard, words: str) -> Text:
    return Text.assemble(text(f" {card.verdict.upper()} ", _VERDICT_STYLES[card.verdict]), " ", text(words))


def _no_coverage(leads: Sequence[Finding], folded: int) -> Parts:
    yield Text()
    for lead in leads[:_FINDINGS_PER_RULE]:
        yield indented(text(f"{place(lead)}: {lead.message}.".removeprefix(": "), "yellow"))
        yield indented(_fix(lead.suggested_action))
    if len(leads) > _FINDINGS_PER_RULE:
        yield indented(text(f"And so in {counted(len(leads) - _FINDINGS_PER_RULE, 'more project')}.", "yellow"))
    if folded:
        yield indented(text(f"That alone causes {counted(folded, 'CRAP finding')}, not listed below.", "yellow"))


def _gate(gate: Gate, card: Scorecard) -> list[Text]:
    mark, style = _MARKS[gate.status]
    if gate.status == "fail" and not gate.enforced:
        style = "yellow"
    reason = text(gate_detail(gate, card), "" if gate.status in ("fail", "unavailable") else "dim")
    return [text(mark, style), text(gate.id), text("enforced" if gate.enforced else "advisory", "dim"), reason]


def _project(project: ProjectResult) -> list[Text]:
    mark, style = _MARKS["unavailable" if project.verdict == "error" else project.verdict]
    coverage = text(percent(project.metrics.coverage), "dim")
    return [text(mark, style), text(project.path), text(project.pack, "dim"), coverage, text(troubles(project))]


def _scores(card: Scorecard) -> Parts:
    yield heading("Scores")
    yield columns(([text(name), _bar(score), text(f"{score:.2f}")] for name, score in card.scores.items()), "<<>")
    ratings = card.ratings
    line = heading("Ratings")
    for name in ("overall", "maintainability", "reliability", "security"):
        grade = getattr(ratings, name)
        line += Text.assemble(f"  {name} ", text(grade, f"bold {_GRADE_STYLES[grade]}"))
    yield line + text(f"  debt {ratings.tdr_percent:.1f}%", "dim")


def _bar(score: float) -> Text:
    filled = round(score * _BAR)
    style = "green" if score >= 0.9 else "yellow" if score >= 0.6 else "red"
    return Text.assemble(("█" * filled, style), ("░" * (_BAR - filled), "dim"))


def _functions(card: Scorecard, view: View) -> Parts:
    rows, metrics = view.rows(card), card.metrics
    if not rows:
        return
    covered = "" if metrics.coverage is None else f" · {percent(metrics.coverage)} of lines covered"
    yield heading(
        "Riskiest functions", f"{len(rows):,} of {metrics.functions:,} · limit {card.crap.threshold:g}{covered}"
    )
    names = [(row.symbol, f"{row.file}:{row.start_line}" if row.file else "") for row in rows]
    yield function_table([_figures(row) for row in rows], names, ["CRAP", "CC", "Cover"], view)


def _figures(row: Row) -> list[Text]:
    coverage = text(_BASIS_WORDS.get(row.basis) or percent(row.coverage), "dim" if row.coverage is None else "")
    return [text(f"{row.effective_crap:.1f}", _BAND_STYLES[row.band]), text(row.cc), coverage]


def _findings(groups: dict[str, list[Finding]], view: View) -> Parts:
    if groups:
        yield heading("Findings")
    share = max(1, min(_FINDINGS_PER_RULE, _FINDINGS_IN_ALL // (len(groups) or 1)))
    for rule, findings in groups.items():
        severity = findings[0].severity
        count = counted(sum(found.severity == severity for found in findings), severity)
        yield indented(Text.assemble(text(rule, f"bold {_SEVERITY_STYLES[severity]}"), text(f"  {count}", "dim")))
        yield from _group(findings, len(findings) if view.verbose or len(findings) == share + 1 else share, view)


def _group(findings: Sequence[Finding], most: int, view: View) -> Parts:
    one_fix = len({found.suggested_action for found in findings[:most]}) == 1
    for found in findings[:most]:
        yield from _finding(found, view)
        if not one_fix:
            yield indented(_fix(found.suggested_action), 6)
    if len(findings) > most:
        yield indented(text(f"and {len(findings) - most:,} more; -v lists them", "dim"), 4)
    if one_fix:
        yield indented(_fix(findings[0].suggested_action), 4)


def _finding(finding: Finding, view: View) -> Parts:
    label = finding.symbol or finding.evidence.get("code") or ""
    head = [part for part in (text(place(finding), "cyan"), text(label, "bold")) if part]
    message = text(finding.message)
    message.truncate(_MESSAGE_LENGTH, overflow="ellipsis")
    line = Text("  ").join([*head, message])
    if head and line.cell_len > view.width - 4:
        yield indented(Text("  ").join(head), 4)
        yield indented(message, 6)
    else:
        yield indented(line, 4)
    yield from _change(finding, view)
    if view.verbose or not finding.symbol:
        yield from _output(finding.evidence.get("output", ""), view)


def _change(finding: Finding, view: View) -> Parts:
    for line in change_lines(finding, None if view.verbose else _OUTPUT_LINES):
        shown = text(line, "red" if line.startswith("-") else "green")
        shown.truncate(_MESSAGE_LENGTH, overflow="ellipsis")
        yield indented(shown, 6)


def _output(output: str, view: View) -> Parts:
    lines = [line for line in output.split("\n") if line.strip()]
    for line in lines if view.verbose else lines[-_OUTPUT_LINES:]:
        shown = text(f"│ {line}", "dim")
        shown.truncate(view.width - 6, overflow="ellipsis")
        yield indented(shown, 6)


def _fix(action: str) -> Text:
    return Text.assemble(("→ ", "green"), text(action))


def _details(card: Scorecard) -> Parts:
    yield from left_out(card.left_out)
    if card.runs:
        yield heading("Commands")
        rows = [(run.engine, run.runner, f"{run.duration_ms / 1000:.1f} s", run.command) for run in card.runs]
        yield columns(([text(cell, "dim") for cell in row] for row in rows), "<<>~")


def _footer(card: Scorecard) -> Parts:
    yield heading("Engines")
    strays = [f"{counted(len(card.left_out[why]), 'file')} {why}" for why in _UNSEEN if why in card.left_out]
    engines = {"ran": card.engines_run, "skipped": card.engines_skipped, "not scored": ", ".join(strays).split()}
    yield columns(
        ([text(label, "dim"), text(" ".join(names), "dim")] for label, names in engines.items() if names), "<~"
    )
    yield Text()
    yield _verdict(card, f"{exit_line(card)} · {card.duration_ms / 1000:.1f} s")

"""The text form of `sc explain`. Plain, so that it suits a terminal and an agent alike."""

from collections.abc import Iterator, Mapping
from typing import Any

from scorecard.explanation import ExplainedFunction, Explanation, SourceLine
from scorecard.model import Finding
from scorecard.report.view import change_lines, place
from scorecard.text import counted, percent, printable

_MARGIN = 18


def render(explanation: Explanation) -> str:
    sections = []
    if explanation.finding:
        sections.append(_finding(explanation.finding, with_fix=explanation.function is None))
    if explanation.function:
        sections.append(_function(explanation.function))
    elif explanation.rule:
        sections.append(_rule(explanation.rule, with_fix=explanation.finding is None))
    return "\n".join("".join(printable(line).rstrip() + "\n" for line in section) for section in sections)


def _finding(finding: Finding, with_fix: bool) -> Iterator[str]:
    yield "  ".join(filter(None, [finding.severity, finding.rule, place(finding), finding.symbol]))
    yield finding.message
    yield from (f"  {line}" for line in change_lines(finding))
    yield from (f"  │ {line}" for line in str(finding.evidence.get("output", "")).splitlines())
    if with_fix:
        yield f"Fix: {finding.suggested_action}"


def _rule(rule: Mapping[str, Any], with_fix: bool) -> Iterator[str]:
    yield f"{rule['id']}: {rule['summary']}"
    yield f"Severity: {rule['severity']}. Gate: {rule['gate'] or 'none'}. Score: {rule['dimension'] or 'none'}."
    if with_fix:
        yield f"Fix: {rule['fix']}"


def _function(function: ExplainedFunction) -> Iterator[str]:
    yield f"{function.symbol}  {function.file}:{function.lines[0].number}"
    yield f"Complexity {function.cc} = 1 + {counted(function.cc - 1, 'decision')}, marked +"
    yield from _score(function)
    yield ""
    digits = len(str(function.lines[-1].number))
    yield from (_source_line(line, digits) for line in function.lines)
    yield ""
    for survivor in function.survivors:
        yield from (f"{place(survivor)}  {survivor.message}", *(f"  {line}" for line in change_lines(survivor)), "")
    if function.remedies:
        yield f"The least that would pass {function.threshold:g}{', either one' * (len(function.remedies) > 1)}:"
        yield from (f"  - {remedy}" for remedy in function.remedies)
    else:
        yield f"It passes the threshold of {function.threshold:g}."


def _score(function: ExplainedFunction) -> Iterator[str]:
    row = function.row
    if row is None:
        yield "Coverage is not known for this version of the file, so it is taken as 0%. `sc analyze` measures it."
    elif row.coverage is None:
        yield f"CRAP {row.crap:g}; coverage is {row.basis.replace('_', ' ')}"
    else:
        yield f"Coverage {percent(row.coverage)}; lines that no test ran are marked ✗"
        yield f"CRAP {row.crap:g} = {row.cc}² * (1 - {row.coverage:g})³ + {row.cc}"
    if row and row.effective_crap != row.crap:
        yield f"A mutant survived, so it is scored as untested: {row.effective_crap:g}"


def _source_line(line: SourceLine, digits: int) -> str:
    decisions = f"+{len(line.decisions)} {', '.join(dict.fromkeys(line.decisions))}" if line.decisions else ""
    return (
        f"{decisions:<{_MARGIN}} {'✗' if line.uncovered else ' '} {line.number:>{digits}} │ {line.text.expandtabs(4)}"
    )

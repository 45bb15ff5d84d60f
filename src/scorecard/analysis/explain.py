"""Explains a finding, a rule or a function, from the source and the last scorecard."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from scorecard import formula
from scorecard.config import Config
from scorecard.engines.crap import thresholds
from scorecard.engines.secrets.excerpts import masked_lines
from scorecard.errors import ScorecardError, unknown
from scorecard.explanation import ExplainedFunction, Explanation, SourceLine
from scorecard.facts import Function
from scorecard.inheritance import config_at
from scorecard.model import Finding, Row, Scorecard
from scorecard.rules import RULES, rule_for
from scorecard.store import LAST_SCORECARD, Store
from scorecard.syntax import parse_files
from scorecard.text import counted
from scorecard.workspace.sources import source_language

PLACE = re.compile(r"(.+?):(\d{1,9})(?::\d+)?")
_SHORTEST_ID = 4


def explain(folder: Path, what: str, config: Config, card: Scorecard | None = None) -> Explanation:
    """`what` is a finding's id or its start, a rule's id, or FILE:LINE."""
    card = card or Store(folder).last_scorecard()
    if place := PLACE.fullmatch(what):
        file = os.path.relpath(folder / place[1].replace("\\", "/"), folder)
        return Explanation(function=_function_at(folder, file, int(place[2]), card, config))
    if rule := rule_for(what):
        return Explanation(rule=rule._asdict())
    finding = _finding(what, card)
    rule = rule_for(finding.rule)
    function = None
    if finding.engine == "crap" and finding.file and finding.span:
        function = _function_at(folder, finding.file, finding.span.start_line, card, config, finding.symbol)
    return Explanation(finding, rule and rule._asdict(), function)


def threshold_at(folder: Path, config: Config, file: str) -> float:
    own, name = config_at(folder, config, file)
    return thresholds(own)(name)


def _finding(what: str, card: Scorecard | None) -> Finding:
    if not re.fullmatch(rf"[0-9a-f]{{{_SHORTEST_ID},}}", what):
        raise ScorecardError(f"{unknown('rule', what, RULES)}\nOr give a finding's id, or FILE:LINE.")
    matches = [finding for finding in (card.findings if card else ()) if finding.id.startswith(what)]
    if len(matches) > 1:
        raise ScorecardError(f"several findings' ids start with {what}. Give more of the id.")
    if not matches:
        raise ScorecardError(f"the last run here has no finding {what}. Run `sc analyze` for the present ids.")
    return matches[0]


def _function_at(
    folder: Path, file: str, line: int, card: Scorecard | None, config: Config, symbol: str | None = None
) -> ExplainedFunction:
    function = _locate(_functions(folder, file), file, line, symbol)
    row = _measured_row(folder, file, function, card)
    threshold = threshold_at(folder, config, file)
    source = masked_lines(folder, [file])[file]
    lines = tuple(
        SourceLine(
            number,
            text,
            tuple(what for at, what in function.decisions if at == number),
            row is not None and number in row.uncovered_lines,
        )
        for number, text in enumerate(source[function.start_line - 1 : function.end_line], function.start_line)
    )
    remedies, survivors = _remedy(function, row, threshold), _survivors(row, card)
    return ExplainedFunction(function.symbol, file, function.cc, row, threshold, lines, remedies, survivors)


def _survivors(row: Row | None, card: Scorecard | None) -> tuple[Finding, ...]:
    if row is None or card is None:
        return ()
    own = (f for f in card.findings if (f.rule, f.file, f.symbol) == ("mutation.survivor", row.file, row.symbol))
    return tuple(f for f in own if f.span and row.start_line <= f.span.start_line <= row.end_line)


def _functions(folder: Path, file: str) -> Sequence[Function]:
    if not (folder / file).is_file():
        raise ScorecardError(f"there is no file {file}. Give its path from the project's folder.")
    if not source_language(folder, file):
        raise ScorecardError(f"{file} is not in a language that sc reads. Name a source file.")
    (facts,) = parse_files(folder, [file])
    if facts.skipped:
        raise ScorecardError(f"{file} could not be parsed: {facts.skipped}.")
    return facts.functions


def _locate(functions: Sequence[Function], file: str, line: int, symbol: str | None) -> Function:
    """A finding's function is found by name, as it may have moved since; else the innermost one at the line."""
    if named := [function for function in functions if function.symbol == symbol]:
        return min(named, key=lambda function: abs(function.start_line - line))
    if around := [function for function in functions if function.start[0] <= line <= function.end_line]:
        return next((function for function in around if function.start_line == line), around[-1])
    raise ScorecardError(f"{file}:{line} is in no function. `sc complexity {file}` lists them.")


def _measured_row(folder: Path, file: str, function: Function, card: Scorecard | None) -> Row | None:
    """None if the file has been edited since, for its line numbers would mark the wrong lines."""
    saved = Store(folder).folder / LAST_SCORECARD
    if not (card and saved.exists()) or (folder / file).stat().st_mtime > saved.stat().st_mtime:
        return None
    place = (file, function.start_line, function.end_line, function.cc)
    return next((row for row in card.crap.worst if (row.file, row.start_line, row.end_line, row.cc) == place), None)


def _remedy(function: Function, row: Row | None, threshold: float) -> tuple[str, ...]:
    """Each way to pass; none if it passes."""
    cc, coverage = function.cc, (row.coverage if row else None) or 0
    if not formula.is_over(row.effective_crap if row else formula.crap(cc, 0), threshold):
        return ()
    if row and not formula.is_over(row.crap, threshold):
        return ("Add assertions that kill its surviving mutants.",)
    ways = [_testing(cc, row, threshold), _splitting(cc, coverage, threshold)]
    return tuple(filter(None, ways))


def _testing(cc: int, row: Row | None, threshold: float) -> str | None:
    needed = formula.percent_needed(cc, threshold)
    if needed is None:
        return None
    if not (row and row.executable_lines):
        return f"Test it to {needed}% coverage."
    total = row.executable_lines
    least = next(lines for lines in range(total + 1) if not formula.is_over(formula.crap(cc, lines / total), threshold))
    return (
        f"Cover {least - round((row.coverage or 0) * total)} more of its {counted(total, 'line')}, to reach {needed}%."
    )


def _splitting(cc: int, coverage: float, threshold: float) -> str:
    most = max((n for n in range(1, cc) if not formula.is_over(formula.crap(n, coverage), threshold)), default=1)
    return f"Move {counted(cc - most, 'decision')} out of it: at its present coverage, complexity {most} passes."

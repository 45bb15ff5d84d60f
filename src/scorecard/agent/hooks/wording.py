"""Puts a judgement into words: a line for the user, and a list for the agent."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from scorecard.agent.hooks.session import Judgement
from scorecard.engines.secrets import Masker
from scorecard.model import Finding, Scorecard
from scorecard.report.view import one_line, place
from scorecard.text import counted, printable

_MOST_CHARACTERS = 6000
_MOST_FINDINGS = 15
_OUTPUT_LINES = 12


def failed(found: Sequence[Finding], gates: Sequence[str] = (), card: Scorecard | None = None) -> Judgement:
    rules = [f"{number} {rule}" for rule, number in Counter(each.rule for each in found).items()]
    first = f", starting at {place(found[0])} {found[0].symbol or ''}".rstrip() if found and place(found[0]) else ""
    summary = printable(f"the change fails the quality gate: {', '.join([*rules, *gates])}{first}.")
    causes = [each for each in card.findings if each.rule == "coverage.missing"] if card else []
    lines = [*(f"- {printable(gate)}" for gate in gates), *_listed([*causes, *found])]
    return Judgement("fail", _masked(summary), _masked("\n".join(lines)))


def no_verdict(why: Scorecard | str) -> Judgement:
    if isinstance(why, Scorecard):
        why = " ".join(one_line(found) for found in why.findings if found.rule == "engine.unavailable")
    return Judgement("error", _masked(printable(f"no verdict on this change, so it is unchecked: {why}")))


def _listed(found: Sequence[Finding]) -> Iterator[str]:
    size = 0
    for number, each in enumerate(found):
        if number == _MOST_FINDINGS or size > _MOST_CHARACTERS:
            yield f"- and {counted(len(found) - number, 'more finding')}, shown once these are fixed."
            return
        entry = "\n".join([printable(f"- {place(each)} [{each.rule}] {one_line(each)}"), *_output(each)])
        size += len(entry)
        yield entry


def _output(found: Finding) -> list[str]:
    """A failure with no place has only its output to go by."""
    lines = [] if found.file else str(found.evidence.get("output", "")).strip().splitlines()
    return [f"    {printable(line)[:160]}" for line in lines[-_OUTPUT_LINES:]]


def _masked(text: str) -> str:
    return Masker((), os.environ).text(text)

"""Puts a judgement into words: a line for the user, and a list for the agent."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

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
    first = f", starting at {place(found[0])} {_label(found[0])}".rstrip() if found and place(found[0]) else ""
    summary = printable(f"the change fails the quality gate: {', '.join([*rules, *gates])}{first}.")
    causes = [each for each in card.findings if each.rule == "coverage.missing"] if card else []
    lines = [*(f"- {printable(gate)}" for gate in gates), *_listed(_in_turns([*causes, *found]))]
    return Judgement("fail", _masked(summary), _masked("\n".join(lines)))


def no_verdict(why: Scorecard | str) -> Judgement:
    if isinstance(why, Scorecard):
        why = " ".join(one_line(found) for found in why.findings if found.rule == "engine.unavailable")
    return Judgement("error", _masked(printable(f"no verdict on this change, so it is unchecked: {why}")))


def _label(found: Finding) -> str:
    """A test's name may repeat its file."""
    return (found.symbol or "").removeprefix(f"{found.file}::")


def _in_turns(found: Sequence[Finding]) -> list[Finding]:
    """One of each rule first, so that forty failed tests do not hide one suppression."""
    by_rule: dict[str, list[Finding]] = {}
    for each in found:
        by_rule.setdefault(each.rule, []).append(each)
    return [each for turn in zip_longest(*by_rule.values()) for each in turn if each]


def _listed(found: Sequence[Finding]) -> Iterator[str]:
    size = 0
    for number, each in enumerate(found):
        if number == _MOST_FINDINGS or size > _MOST_CHARACTERS:
            yield f"- and {counted(len(found) - number, 'more finding')}, shown once these are fixed."
            return
        entry = "\n".join(
            [printable(f"- {place(each)} [{each.rule}] {one_line(replace(each, symbol=_label(each)))}"), *_output(each)]
        )
        size += len(entry)
        yield entry


def _output(found: Finding) -> list[str]:
    """A failure with no place has only its output to go by."""
    lines = [] if found.file else str(found.evidence.get("output", "")).strip().splitlines()
    return [f"    {printable(line)[:160]}" for line in lines[-_OUTPUT_LINES:]]


def _masked(text: str) -> str:
    return Masker((), os.environ).text(text)

"""What changed against the baseline and since the run before, in words."""

from scorecard.model import BaselineState, Scorecard
from scorecard.text import counted


def changes(card: Scorecard, previous: Scorecard | None) -> dict[str, str]:
    """By what they are measured against."""
    lines = {}
    if card.baseline:
        lines["against the baseline"] = _against_baseline(card.baseline)
    if previous and comparable(card, previous):
        lines["since the last run"] = ", ".join(_findings(card, previous) + _figures(card, previous)) or "no change"
    return lines


def _against_baseline(state: BaselineState) -> str:
    fixed = f", {state.fixed:,} fixed (`sc baseline --prune` locks that in)" if state.fixed else ""
    return f"{state.new:,} new, {state.known:,} known{fixed}"


def comparable(card: Scorecard, previous: Scorecard) -> bool:
    """Runs that looked at different things would show findings as fixed that were only not looked for."""
    looked_at = [(run.scope.mode, run.scope.base, run.pack, run.engines_run) for run in (card, previous)]
    return looked_at[0] == looked_at[1] and (card.scope.mode != "paths" or card.scope == previous.scope)


def _findings(card: Scorecard, previous: Scorecard) -> list[str]:
    now, before = ({f.id for f in run.findings if f.severity != "note" or f.known} for run in (card, previous))
    new, fixed = len(now - before), len(before - now)
    return [counted(new, "new finding")] * bool(new) + [f"{fixed:,} gone"] * bool(fixed)


def _figures(card: Scorecard, previous: Scorecard) -> list[str]:
    before, now = (
        {"coverage": f"{run.metrics.coverage or 0:.1%}", "worst CRAP": f"{run.metrics.crap_max:g}"}
        for run in (previous, card)
    )
    return [f"{name} {before[name]} → {now[name]}" for name in now if before[name] != now[name]]

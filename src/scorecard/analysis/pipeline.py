"""One analysis, from the request to the scorecard."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from scorecard import history
from scorecard.analysis.assemble import assemble
from scorecard.analysis.examine import examine
from scorecard.analysis.merge import merge, seen_from_root, shard_limits
from scorecard.analysis.request import Request
from scorecard.analysis.target import git_state, open_target
from scorecard.analysis.tree import Tree
from scorecard.config import Config
from scorecard.discovery import Unit, find_units, naming, pick_unit
from scorecard.engines import ratchet
from scorecard.model import Part, Scorecard
from scorecard.progress import Progress, silent
from scorecard.run.stop import Stop
from scorecard.store import LAST_SCORECARD, Store


def analyze(request: Request, config: Config, progress: Progress = silent) -> Scorecard:
    started = time.monotonic()
    with Stop().child(request.budget_seconds) as stop, open_target(request, config) as (workspace, scope):
        git = git_state(workspace)
        units = find_units(workspace, config, request.flags, always_split=request.project is not None)
        chosen = _chosen(units, request.project)
        tree = Tree(request, workspace, scope, config, units, progress)
        if [unit.path for unit in units] == ["."]:
            card = _judge(tree, units[0], stop, progress)
        else:
            card = _judge_side_by_side(tree, chosen, stop, progress)
    if request.project is not None and card.projects:
        card = replace(card, part=replace(card.part or Part(), projects=tuple(u.path for u in units if u.packs)))
    card = replace(card, git=git, duration_ms=round((time.monotonic() - started) * 1000))
    Store(request.path).remember(LAST_SCORECARD, card)
    if scope.is_whole and card.part is None and card.verdict != "error":
        history.record(request.path, config, card)
    return card


def _chosen(units: Sequence[Unit], project: str | None) -> Sequence[Unit]:
    """The files outside every project go with each of them, so that no CI matrix leaves those unscanned."""
    return units if project is None else [pick_unit(units, project), *(unit for unit in units if not unit.packs)]


def _judge(tree: Tree, unit: Unit, stop: Stop, progress: Progress) -> Scorecard:
    with naming(unit.path):
        subject = tree.subject(unit)
        return assemble(tree.request, subject, examine(subject, tree.shared(unit), stop, progress))


def _judge_side_by_side(tree: Tree, units: Sequence[Unit], stop: Stop, progress: Progress) -> Scorecard:
    def judge(unit: Unit) -> Scorecard:
        card = _judge(tree, unit, stop, lambda step: progress(f"{unit.name} {step}"))
        return seen_from_root(card, unit.name, unit.path)

    with ThreadPoolExecutor(max(2, os.cpu_count() or 1)) as pool:
        try:
            cards = list(pool.map(judge, sorted(units, key=lambda unit: not unit.packs)))
        except BaseException:
            stop.fire("interrupted")  # or an error or Ctrl-C here would wait for the other projects
            raise
    card = merge(cards, tree.config.ratings.minutes_per_line)
    whole = tree.scope.is_whole and tree.request.project is None
    card = replace(card, part=cards[0].part and replace(cards[0].part, limits=shard_limits(cards)))
    standing = ratchet.progress(tree.baseline, card, tree.config, whole) if tree.baseline else card.baseline
    crap = replace(card.crap, threshold=tree.config.gates.crap_threshold)
    return replace(card, crap=crap, scope=tree.scope.summary(), baseline=standing)

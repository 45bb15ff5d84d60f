"""Reads saved scorecards, and merges them if together they are one whole run."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from scorecard.analysis.merge import merge, shard_limits
from scorecard.analysis.shards import judged_together
from scorecard.config import Config
from scorecard.errors import ScorecardError
from scorecard.model import SCHEMA, Part, Scorecard
from scorecard.text import decode


class _Versioned(msgspec.Struct):
    schema: int


def read_scorecard(path: Path) -> Scorecard:
    if not path.is_file():
        raise ScorecardError(f"there is no scorecard {path}. Write one with `sc analyze --out FILE.json`.")
    text = decode(path.read_bytes())
    try:
        if (schema := msgspec.json.decode(text, type=_Versioned).schema) > SCHEMA:
            raise ScorecardError(f"{path} has schema {schema}, and this sc reads up to {SCHEMA}. Upgrade sc.")
        return msgspec.json.decode(text, type=Scorecard)
    except msgspec.DecodeError as error:
        raise ScorecardError(f"{path} is not a scorecard: {error}. Write it with `--format json --out`.") from error


def merge_saved(paths: Sequence[Path], config: Config, *, partial: bool = False) -> Scorecard:
    cards = [read_scorecard(path) for path in dict.fromkeys(path.resolve() for path in paths)]
    if len({(card.git and card.git.head, card.scope.mode, card.scope.base) for card in cards}) > 1:
        raise ScorecardError("the scorecards are of different commits or scopes. Merge those of one CI run.")
    if (lacking := _lacking(cards)) and not partial:
        raise ScorecardError(
            f"no scorecard was given for {', '.join(lacking)}, so there is no verdict on the whole.\n"
            "Check that each job finished, or pass --partial to judge only these."
        )
    if len(cards) == 1:
        return cards[0]
    return judged_together(merge(cards, config.ratings.minutes_per_line), shard_limits(cards))


def _lacking(cards: Sequence[Scorecard]) -> list[str]:
    parts = [(card, card.part or Part()) for card in cards]
    shards = max(part.shards for _, part in parts)
    present = {(project, part.shard) for card, part in parts for project in [p.path for p in card.projects] or [""]}
    projects = sorted({project for _, part in parts for project in part.projects} | {name for name, _ in present})
    return [
        f"{project} shard {shard}/{shards}".strip() if shards > 1 else project
        for project in projects
        for shard in range(1, shards + 1)
        if (project, shard) not in present
    ]

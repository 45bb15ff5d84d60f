"""Rows from a crap4j report, which brings its own numbers. Sources, where there are any, only give a row its place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from scorecard import formula
from scorecard.engines.coverage import Measure
from scorecard.engines.crap import Scored
from scorecard.engines.rows import Candidate, Selection, is_ignored
from scorecard.engines.subject import Subject
from scorecard.errors import ScorecardError
from scorecard.formats.records import ScoredMethod
from scorecard.model import Row
from scorecard.syntax import parse_files
from scorecard.workspace.declared_names import declared_namespace

_LANGUAGES = ("php", "java")


def reported_rows(methods: Sequence[ScoredMethod], selection: Selection, subject: Subject) -> list[Scored]:
    scope = subject.config.scope
    places = _places(subject)
    located = [(method, places.get(_key(f"{method.class_name}::{method.name}"))) for method in methods]
    if (scope.public_only or not subject.scope.is_whole) and not any(place for _, place in located):
        raise ScorecardError(
            "a crap4j report names no files or visibility, and none of its sources is here to tell.\n"
            "Run sc in the project's folder, or drop --public-only, --diff and --paths."
        )
    selected = {(row.file, row.place): row for row in selection.candidates}
    rows = (
        _scored(method, place and selected[place.file, place.place])
        for method, place in located
        if place is None or (place.file, place.place) in selected
    )
    return [scored for scored in rows if not is_ignored([scored.row.symbol], scope)]


def _key(name: str) -> str:
    return name.replace("::", ".").replace("\\", ".").strip(".")


def _places(subject: Subject) -> Mapping[str, Candidate]:
    """Each function by its full name and by its short one, where that name is its alone."""
    root = subject.workspace.root
    named: dict[str, list[Candidate]] = defaultdict(list)
    for facts in parse_files(root, [s.path for s in subject.inventory.sources if s.language in _LANGUAGES]):
        namespace = declared_namespace(root / facts.path)
        for place, function in enumerate(facts.functions):
            for name in {_key(function.symbol), _key(namespace + function.symbol)}:
                named[name].append(Candidate(facts.path, place, function))
    return {name: rows[0] for name, rows in named.items() if len(rows) == 1}


def _scored(method: ScoredMethod, source: Candidate | None) -> Scored:
    row = Row(
        symbol=f"{method.class_name}::{method.name}",
        file=source.file if source else "",
        start_line=source.function.start_line if source else 0,
        end_line=source.function.end_line if source else 0,
        cc=method.cc,
        coverage=round(method.coverage, 4),
        basis="measured",
        crap=method.crap,
        effective_crap=method.crap,
        band=formula.band(method.crap),
    )
    digest = source.function.digest if source else row.symbol
    return Scored(
        row, Measure("measured"), method.coverage, digest, source.before.cc if source and source.before else None
    )

"""PostToolUse: tells the agent what its edit will need, while the code is fresh in its mind."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from scorecard import formula
from scorecard.agent.harness import Harness, find_harness
from scorecard.agent.hooks.edit import text_before, with_plain_ends
from scorecard.agent.hooks.project import is_inside, project_root, repository_top, starting_folder
from scorecard.agent.hooks.protected import POLICY_FILES
from scorecard.agent.hooks.protocol import SILENCE, Answer, Event, tell_agent
from scorecard.agent.hooks.settings import settings_for
from scorecard.agent.registration import EDIT_TOOLS
from scorecard.config import Config
from scorecard.facts import FileFacts, Function
from scorecard.syntax.limits import MAX_BYTES
from scorecard.syntax.source import parse_source
from scorecard.text import counted, decode, percent, printable
from scorecard.workspace.files import path_filter
from scorecard.workspace.layout import Layout, Role
from scorecard.workspace.sources import source_language

_MOST_LISTED = 8


def answer(event: Event) -> Answer:
    file = os.path.realpath(event.file) if event.tool in EDIT_TOOLS else ""
    if not (os.path.isfile(file) and _is_in_a_project(file, event)):
        return SILENCE
    root = project_root(os.path.dirname(file))
    name = os.path.relpath(file, root)
    if os.path.basename(name) in POLICY_FILES:
        from scorecard.agent.hooks.approval import record_approval

        record_approval(event, root, name)
    if name.startswith("../") or not source_language(Path(root), name) or os.path.getsize(file) > MAX_BYTES:
        return SILENCE
    notes = [f"- {printable(note)}" for note in _notes(event, Path(root), name)]
    return tell_agent(event, "\n".join([f"after this edit to {printable(name)}:", *notes])) if notes else SILENCE


def _is_in_a_project(file: str, event: Event) -> bool:
    return bool(repository_top(file)) or is_inside(file, os.path.realpath(starting_folder(event.cwd)))


def _notes(event: Event, root: Path, name: str) -> Iterator[str]:
    config, own_name = settings_for(str(root), name)
    role = Role.SHIPPED if path_filter(config.scope.include)(own_name) else _role(root, name)
    if role is Role.FOREIGN or path_filter(config.scope.exclude)(own_name):
        return
    now = with_plain_ends(decode((root / name).read_bytes()))
    before = text_before(event, root / name, now)
    facts = parse_source(name, now.encode(), ("comments", "annotations"), outline=True)
    if role is Role.SHIPPED and not facts.test and (rows := _edited_rows(facts, before, now, config)):
        yield from _about_tests(rows, find_harness(root, name), _threshold(config, own_name))
    yield from _about_comments(facts, before, now)


def _role(root: Path, name: str) -> Role:
    """A file's role follows from the folders on the way to it, so the rest of the tree is not listed."""
    files = [
        os.path.normpath(f"{folder}/{each}") for folder in Path(name).parents for each in os.listdir(root / folder)
    ]
    return Layout(files).role(name)


def _threshold(config: Config, name: str) -> float:
    if not config.overrides:
        return config.gates.crap_threshold
    from scorecard.engines.crap import thresholds

    return thresholds(config)(name)


def _edited_rows(facts: FileFacts, before: str, now: str, config: Config) -> list[Function]:
    """Those with some text of their own that the file did not have. So a row that only moved is not one."""
    lines, rows, before = now.split("\n"), facts.functions, f"\n{before}\n"
    cuts = [[row.start_line - 1] for row in rows]
    for row in rows:
        if row.parent is not None:
            cuts[row.parent] += [row.start_line, row.end_line - 1]
    edited = []
    for row, own in zip(rows, cuts, strict=True):
        pieces = ("\n".join(lines[low:high]) for low, high in zip(own[::2], [*own[1::2], row.end_line], strict=True))
        if _is_scored(row, config) and any(piece and f"\n{piece}\n" not in before for piece in pieces):
            edited.append(row)
    return edited


def _is_scored(row: Function, config: Config) -> bool:
    if row.test or row.ignored:
        return False
    if not config.scope.ignore_symbols:
        return True
    from scorecard.engines.rows import is_ignored

    return not is_ignored([row.symbol], config.scope)


def _about_tests(rows: Sequence[Function], harness: Harness, threshold: float) -> Iterator[str]:
    needs = [need for row in sorted(rows, key=lambda row: -row.cc) if (need := _need(row, harness, threshold))]
    yield from _some(needs, "function")
    if not harness.reached:
        yield "As far as sc can tell, no test reaches this file."


def _need(row: Function, harness: Harness, threshold: float) -> str | None:
    needed, about = formula.percent_needed(row.cc, threshold), f"{row.symbol} (line {row.start_line})"
    if needed is None:
        return f"{about} has complexity {row.cc}, over {threshold:g} even with full coverage. It needs splitting."
    measured = {old.symbol: (old.cc, old.coverage) for old in harness.rows if old.coverage is not None}
    cc_then, coverage = measured.get(row.symbol, (0, 0.0))
    if needed == 0 or (row.cc <= cc_then and coverage * 100 >= needed):
        return None
    had = f" The last run measured {percent(coverage)}." if cc_then else ""
    return f"{about} has complexity {row.cc}, so it needs {needed}% test coverage to pass.{had}"


def _about_comments(facts: FileFacts, before: str, now: str) -> Iterator[str]:
    old, new = (Counter(map(str.strip, text.split("\n"))) for text in (before, now))
    added, gone, lines = new - old, list((old - new).elements()), now.split("\n")
    comments = [
        (number, text.strip())
        for comment in (*facts.comments, *facts.annotations)
        for number, text in enumerate(comment.text.split("\n"), comment.line)
        if "".join(lines[number - 1 : number]).strip() in added
    ]
    if comments:
        silenced = "New suppression `{}` at line {}. The gate counts it as weakening a check."
        yield from _some([silenced.format(*each) for each in _new(_suppressions, comments, gone)], "suppression")
        yield from _some([f"New {mark} at line {line}." for mark, line in _new(_markers, comments, gone)], "marker")


def _new(
    find: Callable[[str], list[str]], comments: Sequence[tuple[int, str]], gone: Sequence[str]
) -> Iterator[tuple[str, int]]:
    """One that was on a line before that line was edited is not new."""
    old = Counter(mark for line in gone for mark in find(line))
    for number, text in comments:
        for mark in find(text):
            old[mark] -= 1
            if old[mark] < 0:
                yield mark, number


def _suppressions(comment: str) -> list[str]:
    from scorecard.engines.integrity.directives import suppressions

    return [directive for directive, _ in suppressions(comment)]


def _markers(comment: str) -> list[str]:
    return re.findall(r"\b(?:TODO|FIXME|HACK)\b", comment)


def _some(notes: Sequence[str], noun: str) -> list[str]:
    left = len(notes) - _MOST_LISTED
    return [*notes[:_MOST_LISTED], *([f"And {counted(left, f'more {noun}')}."] if left > 0 else [])]

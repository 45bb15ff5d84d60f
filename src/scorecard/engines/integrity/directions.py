"""Which way each setting loosens the gate. A new setting needs an entry in `DIRECTIONS`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from scorecard.config import STRICTEST_FIRST, Config, Table, gate_names
from scorecard.engines.crap import thresholds
from scorecard.rules import DEFAULT_GATES
from scorecard.workspace.files import path_filter


class Comparison(NamedTuple):
    old: Table
    """By dotted key, with every default."""
    new: Table
    files: Sequence[str]
    """Relative to the settings' folder."""
    pack_has_tools: bool
    pack_fits: bool
    """The pack in use scores most of the tree's code."""


Direction = Callable[[Any, Any, Comparison], object]
"""Given two values that differ. Returns something false unless the second is looser: True, or words that say how."""


def _neutral(old: object, new: object, both: Comparison) -> bool:
    return False


def _higher(old: Any, new: Any, both: Comparison) -> object:
    return new > old


def _lower(old: Any, new: Any, both: Comparison) -> object:
    return new < old


def _later_in(*strictest_first: str) -> Direction:
    return lambda old, new, _: old in strictest_first and new in strictest_first[strictest_first.index(old) :]


def _listed(verb: str, names: Sequence[str]) -> str:
    return f"{verb} {', '.join(names)}" if names else ""


def _gains(old: Sequence[str], new: Sequence[str], both: Comparison) -> str:
    return _listed("gained", [name for name in new if name not in old])


def _fewer_gates(old: tuple[str, ...] | None, new: tuple[str, ...] | None, both: Comparison) -> str:
    before, after = (DEFAULT_GATES if names is None else gate_names(tuple(names), "") for names in (old, new))
    return _listed("no longer enforces", [gate for gate in before if gate not in after])


def _engines_off(old: dict[str, bool], new: dict[str, bool], both: Comparison) -> str:
    return _listed("turns off", [engine for engine, runs in new.items() if not runs and old.get(engine, True)])


def _samples(patterns: Sequence[str], files: Sequence[str]) -> list[str]:
    """The files, and a made-up path for each pattern, which may be meant for files to come."""
    bare = (pattern.lstrip("!").removeprefix("./").lstrip("/") for pattern in patterns)
    return [*files, *(re.sub(r"\*+|\?|(?<=/)$", "_", pattern) for pattern in bare)]


def _more_paths(old: Sequence[str], new: Sequence[str], both: Comparison) -> str:
    """Judged by what the patterns match, so that respelling or narrowing one is no finding."""
    before, after = path_filter(old), path_filter(new)
    path = next((path for path in _samples([*new, *old], both.files) if after(path) and not before(path)), None)
    return (_gains(old, new, both) or f"now matches {path}") if path else ""


def _fewer_paths(old: Sequence[str], new: Sequence[str], both: Comparison) -> str:
    return _listed("lost", [pattern for pattern in old if pattern not in new]) if _more_paths(new, old, both) else ""


def _thresholds(settings: Table, overrides: Sequence[Table]) -> Callable[[str], float]:
    gates = {"crap_threshold": settings["gates.crap_threshold"]}
    return thresholds(msgspec.convert({"gates": gates, "overrides": overrides}, Config))


def _looser_overrides(old: Sequence[Table], new: Sequence[Table], both: Comparison) -> str:
    """A rise that `gates.crap_threshold` alone explains is that key's finding."""
    earlier, before, after = _thresholds(both.old, old), _thresholds(both.new, old), _thresholds(both.new, new)
    paths = _samples([pattern for override in (*new, *old) for pattern in override["paths"]], both.files)
    path = next((path for path in paths if after(path) > max(before(path), earlier(path))), None)
    return f"raises the threshold of {path} from {earlier(path):g} to {after(path):g}" if path else ""


def _other_pack(old: str | None, new: str | None, both: Comparison) -> bool:
    if old is None or new is None:
        return new is not None and not (both.pack_has_tools and both.pack_fits)
    return not set(re.findall(r"[\w-]+", old)) <= set(re.findall(r"[\w-]+", new))


def _other_command(old: str | None, new: str | None, both: Comparison) -> bool:
    """What a shell line checks cannot be told, so any new one in place of a check is for a person to judge."""
    had_a_check = both.pack_has_tools if old is None else bool(old)
    if new is None:
        return had_a_check and not both.pack_has_tools
    return had_a_check and new.split() != (old or "?").split()


DIRECTIONS: dict[str, Direction] = {
    "pack": _other_pack,
    "gates.fail_on": _fewer_gates,
    "gates.crap_threshold": _higher,
    "gates.new_fn_untested_cc": _higher,
    "gates.max_violations": _higher,
    "gates.edited": _later_in("over", "worse"),
    "gates.missing_tools": _later_in("strict", "error", "warn"),
    "scope.exclude": _more_paths,
    "scope.include": _fewer_paths,
    "scope.ignore_symbols": _gains,
    "scope.public_only": _higher,
    "overrides": _looser_overrides,
    "secrets.allow_paths": _more_paths,
    "coverage.missing": _later_in("pessimistic", "skip", "optimistic"),
    "engines": _engines_off,
    **dict.fromkeys(("commands.compile", "commands.test", "commands.lint"), _other_command),
    "commands.coverage": lambda old, new, _: old is not None and new is not None,
    "mutation.mode": _later_in("full", "diff", "off"),
    "mutation.tool": _later_in("auto", "builtin"),
    "mutation.max_mutants": _lower,
    "mutation.budget_seconds": _lower,
    "mutation.workers": _neutral,
    "html.enforce": _later_in("on", "auto", "off"),
    "links.enforce": _lower,
    "a11y.enforce": _lower,
    "a11y.disable": _gains,
    "ratings.max": _higher,
    "ratings.minutes_per_line": _higher,
    "container.enabled": _lower,
    "agent.strictness": _later_in(*STRICTEST_FIRST),
    **dict.fromkeys(("version", "history.path", "container.image", "container.network", "container.env"), _neutral),
    **dict.fromkeys(("llm.enabled", "llm.endpoint", "llm.model", "llm.provider", "llm.api_key_env"), _neutral),
    **dict.fromkeys(("llm.timeout_seconds", "llm.max_prompt_chars"), _neutral),
}


def dotted(table: Table) -> Table:
    """Settings by dotted key. `engines` has no fixed keys, so it stays whole."""
    sections = {name: value for name, value in table.items() if isinstance(value, dict) and name != "engines"}
    flat = {name: value for name, value in table.items() if name not in sections}
    return flat | {f"{name}.{key}": value for name, section in sections.items() for key, value in section.items()}


def with_defaults(table: Table) -> Table:
    defaults = dotted(msgspec.json.decode(msgspec.json.encode(Config())))
    return defaults | dotted(table)


def loosened(both: Comparison) -> Iterator[tuple[str, str]]:
    """Each setting that is looser, and how."""
    for key, is_looser in DIRECTIONS.items():
        old, new = both.old.get(key), both.new.get(key)
        if old != new and (how := is_looser(old, new, both)):
            yield key, how if isinstance(how, str) else f"went from {_shown(old)} to {_shown(new)}"


def _shown(value: object) -> str:
    return "unset" if value is None else msgspec.json.encode(value).decode()

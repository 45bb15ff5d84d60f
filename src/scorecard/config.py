"""Settings: `analyzer.toml`, the user's own file, and flags laid over them."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from scorecard.errors import ScorecardError, unknown
from scorecard.rules import A11Y_CRITERIA, ENGINES, GATES
from scorecard.text import decode

FILE_NAME = "analyzer.toml"
VERSION = 1

Table = dict[str, Any]
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0, le=1e9)]
MissingPolicy = Literal["pessimistic", "optimistic", "skip"]
Strictness = Literal["strict", "warn", "advisory"]
STRICTEST_FIRST: tuple[Strictness, ...] = get_args(Strictness)


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Gates(Section, frozen=True):
    fail_on: tuple[str, ...] | None = None
    crap_threshold: Positive = 30
    new_fn_untested_cc: Annotated[int, Meta(ge=1)] = 15
    max_violations: Count = 0
    edited: Literal["over", "worse"] = "over"
    missing_tools: Literal["error", "warn", "strict"] = "error"


class Scope(Section, frozen=True):
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    ignore_symbols: tuple[str, ...] = ()
    public_only: bool = False


class Override(Section, frozen=True):
    paths: tuple[str, ...]
    crap_threshold: Positive


class Secrets(Section, frozen=True):
    allow_paths: tuple[str, ...] = ()


class History(Section, frozen=True):
    path: str | None = None


class Coverage(Section, frozen=True):
    missing: MissingPolicy = "pessimistic"


class Commands(Section, frozen=True):
    compile: str | None = None
    test: str | None = None
    lint: str | None = None
    coverage: str | None = None


class Mutation(Section, frozen=True):
    mode: Literal["off", "diff", "full"] = "off"
    tool: Literal["auto", "builtin"] = "auto"
    max_mutants: Annotated[int, Meta(ge=1)] = 50
    budget_seconds: Positive = 180
    workers: Annotated[int, Meta(ge=0)] = 0


class Llm(Section, frozen=True):
    enabled: bool = False
    provider: Literal["xai"] | None = None
    endpoint: Annotated[str, Meta(pattern="^https?://.")] | None = None
    model: str | None = None
    api_key_env: str | None = None
    timeout_seconds: Positive = 120
    max_prompt_chars: Annotated[int, Meta(ge=200)] = 10_000


class Html(Section, frozen=True):
    enforce: Literal["auto", "on", "off"] = "auto"


class Links(Section, frozen=True):
    enforce: bool = False


class A11y(Section, frozen=True):
    enforce: bool = False
    disable: tuple[str, ...] = ()

    @property
    def disabled(self) -> list[str]:
        """A rule may be named as a report names it."""
        return [name.removeprefix("a11y.") for name in self.disable]


class Ratings(Section, frozen=True):
    max: Literal["A", "B", "C", "D", "E"] = "C"
    minutes_per_line: Positive = 30


class Container(Section, frozen=True):
    enabled: bool = True
    image: Annotated[str, Meta(min_length=1)] = "scorecard-tools"
    network: str | None = None
    env: tuple[str, ...] = ()


class Agent(Section, frozen=True):
    strictness: Strictness = "warn"


class Config(Section, frozen=True):
    version: int = VERSION
    pack: str | None = None
    gates: Gates = Gates()
    scope: Scope = Scope()
    overrides: tuple[Override, ...] = ()
    secrets: Secrets = Secrets()
    history: History = History()
    coverage: Coverage = Coverage()
    engines: dict[str, bool] = {}
    commands: Commands = Commands()
    mutation: Mutation = Mutation()
    llm: Llm = Llm()
    html: Html = Html()
    links: Links = Links()
    a11y: A11y = A11y()
    ratings: Ratings = Ratings()
    container: Container = Container()
    agent: Agent = Agent()

    def runs(self, engine: str) -> bool:
        return self.engines.get(engine, True)


def load_config(folder: Path, explicit: Path | None = None, flags: Table | None = None) -> Config:
    """`flags` has the shape of the file, and wins over it."""
    settings: Table = {}
    for path in config_files(folder, explicit):
        settings = overlay(settings, read_table(path))
    return _validated(overlay(settings, flags or {}), "the command line")


def config_files(folder: Path, explicit: Path | None = None) -> list[Path]:
    """The files that apply, weakest first."""
    if explicit and not explicit.is_file():
        raise ScorecardError(f"--config: there is no file {explicit}. Check the path.")
    home = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
    return [path for path in (home / "sc" / FILE_NAME, explicit or folder / FILE_NAME) if os.path.isfile(path)]


def read_table(path: Path) -> Table:
    return parse_table(path.read_bytes(), str(path))


def parse_table(data: bytes, source: str) -> Table:
    try:
        table = tomllib.loads(decode(data))
    except tomllib.TOMLDecodeError as error:
        raise ScorecardError(f"{source} is not valid TOML: {error}. Correct the file.") from error
    version = table.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ScorecardError(f"{source} has version {version}, and this sc reads up to {VERSION}. Upgrade sc.")
    _validated(table, source)
    return table


def overlay(below: Table, above: Table) -> Table:
    merged = dict(below)
    for key, value in above.items():
        under = merged.get(key)
        merged[key] = overlay(under, value) if isinstance(under, dict) and isinstance(value, dict) else value
    return merged


def gate_names(names: tuple[str, ...], source: str) -> tuple[str, ...]:
    """Checks a list of gates to enforce. `none` alone stands for no gate."""
    if names == ("none",):
        return ()
    for name in names:
        if name not in GATES:
            raise ScorecardError(f"{source}: {unknown('gate', name, GATES)} Use `none` alone to enforce nothing.")
    return names


def strictness_named(name: str, source: str) -> Strictness:
    for strictness in STRICTEST_FIRST:
        if name.strip().lower() == strictness:
            return strictness
    raise ScorecardError(f"{source}: {unknown('strictness', name, STRICTEST_FIRST)}")


def _validated(table: Table, source: str) -> Config:
    try:
        config = msgspec.convert(table, Config)
    except msgspec.ValidationError as error:
        raise ScorecardError(f"{source}: {_explain(str(error))}") from error
    gate_names(config.gates.fail_on or (), f"{source}: gates.fail_on")
    for name in config.engines:
        if name not in ENGINES:
            raise ScorecardError(f"{source}: {unknown('engine', name, ENGINES)}")
    for name in config.a11y.disabled:
        if name not in A11Y_CRITERIA:
            raise ScorecardError(f"{source}: a11y.disable: {unknown('rule', name, A11Y_CRITERIA)}")
    return config


def _explain(problem: str) -> str:
    """Rewords msgspec's message in the file's own terms."""
    what, _, place = problem.partition(" - at `$.")
    key = re.sub(r"\[.*?\]", "", place.rstrip("`"))
    keys = known_keys()
    if field := re.fullmatch(r"Object contains unknown field `(.*)`", what, re.DOTALL):
        return unknown("key", f"{key}.{field[1]}".lstrip("."), keys)
    if isinstance(kind := keys.get(key), msgspec.inspect.LiteralType):
        return f"{key} must be one of: {', '.join(map(str, kind.values))}."
    what = what.replace(" | null", "").replace("`object`", "a table").replace("`float`", "a number")
    return f"{key}: {what[0].lower()}{what[1:]}. Correct the value."


def known_keys() -> Mapping[str, "msgspec.inspect.Type"]:
    """Every section and dotted key, with its type."""
    keys = {}
    for section in _fields(msgspec.inspect.type_info(Config)):
        keys[section.name] = section.type
        keys |= {f"{section.name}.{field.name}": field.type for field in _fields(section.type)}
    return keys


def _fields(kind: "msgspec.inspect.Type") -> tuple["msgspec.inspect.Field", ...]:
    return getattr(getattr(kind, "item_type", kind), "fields", ())

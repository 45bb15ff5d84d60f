"""What an analysis would find to run with, and what it lacks. No build or test is started."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct

from scorecard import __version__
from scorecard.analysis.mutation_tool import find_mutator
from scorecard.analysis.request import DEFAULT_BUDGET_SECONDS
from scorecard.analysis.tools import COMMAND_KEYS, Tools, open_tools
from scorecard.analysis.tree import unit_subject
from scorecard.config import Config, Container, config_files, load_config
from scorecard.crap_checker import nearest_checker_file, read_checker_file
from scorecard.discovery import Unit, find_units
from scorecard.engines.subject import Subject
from scorecard.errors import ScorecardError
from scorecard.pack import Missing, Nothing, Pack, Plan, Step
from scorecard.run.docker_api import ContainerError, connect, inspect_image, requests_to
from scorecard.run.runner import Runner
from scorecard.run.stop import Stop
from scorecard.text import printable, version_in
from scorecard.workspace.files import open_workspace
from scorecard.workspace.layout import Role
from scorecard.workspace.scope import Scope

State = Literal["ok", "idle", "absent", "required", "error"]
"""`idle` has nothing to do. An analysis goes on without what is `absent`, but not without what is `required`."""

_MARKS = {"ok": "[ok]", "idle": "[--]", "absent": "[??]", "required": "[xx]", "error": "[xx]"}


class Item(Struct, frozen=True):
    topic: str
    state: State
    detail: str
    fix: str | None = None


def check_up(folder: Path, explicit_config: Path | None = None) -> list[Item]:
    """A fault in the project or its settings is an item too: that is when this is needed most."""
    items = [Item("sc", "ok", f"{__version__} on Python {platform.python_version()}, {platform.platform()}")]
    config = Config()
    try:
        files = config_files(folder, explicit_config)
        items += [Item("config", "ok", str(file)) for file in files] or [Item("config", "idle", "no file; defaults")]
        config = load_config(folder, explicit_config)
        items += _checker_file(folder.resolve())
        for number, unit in enumerate(projects_in(folder, config)):
            with open_project(unit) as (subject, tools):
                items += [_git(tools.host)] if number == 0 else []
                items += _project_items(unit, subject, tools)
    except ScorecardError as error:
        cause, _, fix = str(error).partition("\n")
        items.append(Item("project", "error", cause, fix or None))
    return [*items, _engine(config.container)]


def exit_code(items: list[Item]) -> int:
    states = {item.state for item in items}
    return ScorecardError.exit_code if "error" in states else int("required" in states)


def as_text(items: list[Item]) -> str:
    lines = []
    for item in items:
        lines.append(f"{_MARKS[item.state]} {item.topic:<10} {item.detail}")
        lines += [f"{'':<16}{item.fix}"] if item.fix else []
    return "".join(f"{printable(line)}\n" for line in lines)


def _project_items(unit: Unit, subject: Subject, tools: Tools) -> Iterator[Item]:
    yield from _reports(subject)
    for pack in subject.packs:
        yield Item("pack", "ok", f"{pack.name}, in {unit.path}" if unit.prefix else pack.name)
        yield from stage_items(subject, tools, pack)
        yield from _mutation_tool(subject, tools, pack)


def _mutation_tool(subject: Subject, tools: Tools, pack: Pack) -> Iterator[Item]:
    found = find_mutator(subject, tools, pack)
    if isinstance(found, Missing):
        yield Item("mutation", "idle", f"{found.reason}; optional, since the built-in mutator stands in", found.fix)
    elif found:
        yield Item("mutation", "ok", f"{found.name} {found.version}".strip())


def projects_in(folder: Path, config: Config) -> list[Unit]:
    return [unit for unit in find_units(open_workspace(folder), config, {}) if unit.packs]


@contextmanager
def open_project(unit: Unit) -> Iterator[tuple[Subject, Tools]]:
    subject = unit_subject(unit, Scope(unit.workspace, unit.config))
    with Stop().child(DEFAULT_BUDGET_SECONDS) as stop, open_tools(subject, stop) as tools:
        yield subject, tools


def stage_items(subject: Subject, tools: Tools, pack: Pack) -> Iterator[Item]:
    config = subject.config
    scored = subject.inventory.paths(Role.SHIPPED, pack.languages) if config.runs("coverage") else []
    optional: State = "required" if config.gates.missing_tools == "strict" else "absent"
    for engine in COMMAND_KEYS:
        step, runner, _ = tools.place(pack, engine, scored)
        if isinstance(step, Nothing):
            yield Item(engine, "idle", step.reason)
        elif isinstance(step, Missing):
            yield Item(engine, optional if engine == "lint" else "required", step.reason, step.fix)
            others = _lacking(tools.plan(pack, engine, scored, tools.host), tools.host, step)
            yield from (Item(engine, optional, lack.reason, lack.fix) for lack in others)
        else:
            yield Item(engine, "ok", _versions(step, runner))
            if isinstance(step.coverage, Missing) and scored and not config.commands.coverage:
                yield Item("coverage", optional, step.coverage.reason, step.coverage.fix)


def _lacking(plan: Plan, host: Runner, known: Missing) -> list[Missing]:
    """What else the best step lacks, so that one round of installs is enough."""
    tools = [] if isinstance(plan, Missing | Nothing) else [tool for step in plan[:1] for tool in step.tools]
    return [tool.missing for tool in tools if tool.missing.reason != known.reason and host.ask(*tool.probe) is None]


def _versions(step: Step, runner: Runner) -> str:
    named = [f"{tool.name} {_version(runner.ask(*tool.probe))}".strip() for tool in step.tools]
    return (", ".join(named) or "ready") + (" (in the container)" if runner.name == "container" else "")


def _version(answer: str | None) -> str:
    return version_in("\n".join((answer or "").split("\n")[:3]))


def _git(host: Runner) -> Item:
    if answer := host.ask("git", "--version"):
        return Item("git", "ok", _version(answer))
    return Item("git", "absent", "git is not installed", "Install it: --diff and .gitignore need it.")


def _reports(subject: Subject) -> Iterator[Item]:
    if pattern := subject.config.commands.coverage:
        yield Item("report", "ok", f"{pattern}, written by the test command")


def _checker_file(folder: Path) -> Iterator[Item]:
    if file := nearest_checker_file(folder):
        yield Item("config", "ok", f"{file}, for `sc check`")
        report = read_checker_file(file, folder)[0]
        if report and report.is_file():
            yield Item("report", "ok", str(report))
        elif report:
            yield Item("report", "idle", f"{report} has not been written yet")


def _engine(settings: Container) -> Item:
    if not settings.enabled:
        return Item("container", "idle", "turned off by container.enabled")
    try:
        with connect() as api, requests_to("give its version"):
            version = api.version()["Version"]
            inspect_image(api, settings.image)
    except ContainerError as error:
        return Item("container", "idle", str(error))
    return Item("container", "ok", f"engine {version}, with the image {settings.image}")

"""Installs a project's missing linter and coverage tool. Nothing else in sc installs anything."""

import os
import shlex
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from scorecard.analysis.checkup import Item, open_project, projects_in, stage_items
from scorecard.analysis.request import DEFAULT_BUDGET_SECONDS
from scorecard.analysis.tools import Tools
from scorecard.config import Config
from scorecard.discovery import Unit
from scorecard.engines.secrets import Masker
from scorecard.engines.subject import Subject
from scorecard.pack import Install
from scorecard.run.runner import Runner, tail
from scorecard.run.stop import Stop
from scorecard.workspace.layout import Role


class Bootstrap(Struct, frozen=True):
    installs: list[Item]
    """One for each tool on offer: `ok`, `idle` if it was declined, or `error`."""
    still_missing: list[Item]
    """What is left for the user, such as system packages."""

    @property
    def failed(self) -> bool:
        return any(item.state == "error" for item in self.installs)


def install_tools(folder: Path, config: Config, agree: Callable[[Sequence[Install]], bool]) -> Bootstrap:
    """`agree` is asked once for each project that has something to install."""
    results = [_install_in(unit, agree) for unit in projects_in(folder, config)]
    installs = [item for result in results for item in result.installs]
    missing = [item for result in results for item in result.still_missing]
    return Masker((), os.environ).deep(Bootstrap(installs, missing))


def _install_in(unit: Unit, agree: Callable[[Sequence[Install]], bool]) -> Bootstrap:
    with open_project(unit) as (subject, tools):
        offered = list(_offers(subject, tools))
        if offered and agree(offered):
            done = [_install(install, tools.host) for install in offered]
        else:
            done = [Item(install.name, "idle", "not installed", shlex.join(install.argv)) for install in offered]
    with open_project(unit) as (subject, tools):  # afresh, since answers to probes are remembered
        items = [item for pack in subject.packs for item in stage_items(subject, tools, pack)]
    return Bootstrap(done, [item for item in items if item.fix])


def _offers(subject: Subject, tools: Tools) -> Iterator[Install]:
    for pack in subject.packs:
        yield from pack.installs(tools.project(pack, subject.inventory.paths(Role.SHIPPED, pack.languages), tools.host))


def _install(install: Install, host: Runner) -> Item:
    line = shlex.join(install.argv)
    with Stop().child(DEFAULT_BUDGET_SECONDS) as stop:
        output = host.run(install.argv, host.root, {}, stop)
    if output.exit_code:
        last_lines = " ".join(tail(output).split("\n")[-5:])
        return Item(install.name, "error", f"`{line}` failed: {last_lines}", "Run it by hand to see all it says.")
    new_files = [name for name in install.files if not os.path.lexists(host.root / name)]
    for name in new_files:
        (host.root / name).write_text(install.files[name], encoding="utf-8")
    return Item(install.name, "ok", ", ".join([f"ran `{line}`", *(f"wrote {name}" for name in new_files)]))

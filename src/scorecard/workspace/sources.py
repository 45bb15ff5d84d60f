"""Sorts a workspace's code into what is scored and what is left out, and why."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorecard import config
from scorecard.facts import FileFacts, Function
from scorecard.languages import language_of, language_of_script
from scorecard.text import valid_unicode
from scorecard.workspace.cmake_programs import find_test_programs
from scorecard.workspace.files import Workspace, path_filter
from scorecard.workspace.layout import Layout, Role


@dataclass(frozen=True)
class Source:
    path: str
    language: str
    role: Role
    excluded: bool
    """By `scope.exclude`."""


class Inventory:
    """Every file in a language that can be scored, with its role."""

    def __init__(
        self, workspace: Workspace, scope: config.Scope, *, prefix: str = "", scripts_ship: bool = False
    ) -> None:
        """`prefix` is the workspace's path from the folder that the settings belong to, with a closing `/`."""
        layout = Layout(workspace.files, root_is_top=not prefix, scripts_ship=scripts_ship)
        included, excluded = path_filter(scope.include), path_filter(scope.exclude)
        self.own_files: list[str] = []
        """Files of any kind, outside dependency and build folders."""
        self.sources: list[Source] = []
        test_programs = find_test_programs(workspace.root, workspace.files)
        for path in filter(workspace.owns, workspace.files):
            role = layout.role(path)
            if role is Role.SHIPPED and path in test_programs:
                role = Role.TEST
            if role in (Role.UNSHIPPED, Role.FOREIGN) and included(prefix + path):
                role = Role.SHIPPED
            if role is not Role.FOREIGN:
                self.own_files.append(path)
            if language := source_language(workspace.root, path):
                self.sources.append(Source(path, language, role, excluded(prefix + path)))

    def paths(self, role: Role, languages: Collection[str]) -> list[str]:
        return [source.path for source in self.sources if source.role is role and source.language in languages]

    def shipped_languages(self) -> Counter[str]:
        """How many files of program code ship in each language."""
        return Counter(
            source.language
            for source in self.sources
            if source.role is Role.SHIPPED and source.language != "html" and not source.excluded
        )


def source_language(root: Path, path: str) -> str | None:
    if "." in path.rpartition("/")[2]:
        return language_of(path)
    try:
        with (root / path).open("rb") as file:
            return language_of_script(file.read(200))
    except OSError:
        return None  # the secrets scan reports an unreadable file


class LeftOut:
    """Collects what is not scored, by reason, while picking what is."""

    def __init__(self) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)

    def add(self, reason: str, *names: str) -> None:
        self._names[reason] += map(valid_unicode, names)

    def add_function(self, reason: str, path: str, function: Function) -> None:
        self.add(reason, f"{path}:{function.start_line} {function.symbol}")

    def by_reason(self) -> dict[str, tuple[str, ...]]:
        return {reason: tuple(names) for reason, names in sorted(self._names.items()) if names}

    def pick_sources(self, sources: Sequence[Source], *, tests: bool = False) -> Iterator[str]:
        for source in sources:
            if source.role is not Role.SHIPPED and not (tests and source.role is Role.TEST):
                self.add(source.role.value, source.path)
            elif source.excluded:
                self.add("scope.exclude", source.path)
            else:
                yield source.path

    def pick_files(self, parsed: Sequence[FileFacts], *, tests: bool = False) -> Iterator[FileFacts]:
        for facts in parsed:
            if facts.machine_made:
                self.add("generated or minified", facts.path)
            elif facts.test and not tests:
                self.add(Role.TEST.value, facts.path)
            else:
                yield facts

    def keeps(self, path: str, function: Function, *, tests: bool = False) -> bool:
        if function.ignored:
            self.add_function("sc:ignore", path, function)
        return not function.ignored and (tests or not function.test)

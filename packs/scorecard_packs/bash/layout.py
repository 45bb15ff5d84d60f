"""Which files are the project's own scripts and bats suites."""

import re

from scorecard.pack import Project

# Copies of bats and its libraries bring suites of their own, and fixtures may be broken on purpose.
_NOT_OWN = re.compile(r"(^|/)(bats-(core|support|assert|file|mock|detik)|_*fixtures?_*|testdata)/")
_OTHER_SHELL = re.compile(r"#!.*\b(zsh|fish|t?csh|[mo]?ksh\d*|bats)\b|#compdef")


def bundled_bats(project: Project) -> list[str]:
    """The folders where the project keeps a copy of bats. A submodule's files are not in `project.files`."""
    folders = (f"{top}/{name}" for top in ("test", "tests") for name in ("bats", "libs/bats", "libs/bats-core"))
    return [folder for folder in folders if project.has(f"{folder}/bin/bats")]


def _own(project: Project, files: list[str]) -> list[str]:
    copies = tuple(f"{folder}/" for folder in bundled_bats(project))
    return [file for file in files if not _NOT_OWN.search(file) and not file.startswith(copies)]


def scripts(project: Project) -> list[str]:
    """A `.sh` file may be meant for another shell, whose syntax Bash would reject."""
    files = [*project.sources, *_own(project, [file for file in project.test_code if not file.endswith(".bats")])]
    return [file for file in files if not _OTHER_SHELL.match(project.text(file))]


def suites(project: Project) -> list[str]:
    return _own(project, project.matching("*.bats"))

"""Turns on PCOV or Xdebug for one run, and reads what PHPUnit makes of it."""

import os
import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.formats.source import open_report
from scorecard.formats.xml_stream import elements
from scorecard.pack import MissingTool, Project

_REPORT = "cobertura.xml"  # The one format in which PHPUnit lists free functions.


def _drivers(project: Project) -> set[str]:
    return {"pcov", "xdebug"} & set((project.ask("php", "-m") or "").lower().split())


def obstacle(project: Project) -> MissingTool | None:
    if _drivers(project):
        return None
    return MissingTool("PHP has neither PCOV nor Xdebug", "Install one: apt-get install php-pcov, or pecl install pcov")


def options(project: Project) -> list[str]:
    """A filter must be a folder, and the root would take in `vendor`. So files there are reached through links."""
    links = project.out / "top-level"
    links.mkdir(exist_ok=True)
    folders = {str(links)}
    for file in project.scored:
        top, nested, _ = file.partition("/")
        if nested:
            folders.add(top)
        elif not (links / file).is_symlink():
            (links / file).symlink_to(project.root / file)
    return [f"--coverage-cobertura={project.out / _REPORT}", *(f"--coverage-filter={name}" for name in sorted(folders))]


def environment(project: Project) -> dict[str, str]:
    """Unlike `-d`, a folder of settings also reaches tests that run in a process of their own."""
    # By default PCOV watches only the first of `src`, `lib` and `app`.
    settings = 'pcov.enabled=1\npcov.directory="${SC_PHP_ROOT}"\npcov.exclude="~/vendor/~"\nmemory_limit=-1\n'
    if "/vendor/" in f"{project.root}/":
        settings += 'pcov.exclude=""\n'
    (project.out / "coverage.ini").write_text(settings)
    folders = f"{project.env.get('PHP_INI_SCAN_DIR', '')}{os.pathsep}{project.out}"  # empty stands for the default
    mode = "off" if "pcov" in _drivers(project) else "coverage"  # PHPUnit prefers PCOV, and Xdebug would slow it.
    return {"PHP_INI_SCAN_DIR": folders, "SC_PHP_ROOT": str(project.root), "XDEBUG_MODE": mode}


def read(project: Project, config: str | None) -> list[FileCoverage]:
    omitted = list(_omit_patterns(project, config)) if config else []
    others = [
        FileCoverage(path=file, state="omitted" if any(fnmatchcase(file, each) for each in omitted) else "unloaded")
        for file in project.scored
    ]
    return [*read_coverage(project.out / _REPORT), *others]


def _omit_patterns(project: Project, config: str) -> Iterator[str]:
    with open_report(project.root / config, "PHPUnit configuration") as source:
        for element in elements(source):
            if element.is_in("exclude"):
                path = posixpath.normpath(element.text.strip())
                name = f"{element.get('prefix')}*{element.get('suffix')}"
                yield from [path] if element.tag == "file" else [f"{path}/{name}", f"{path}/*/{name}"]

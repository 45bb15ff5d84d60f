"""What the poms of a Maven build say. A pom that cannot be read says nothing here: Maven reports it."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from scorecard.pack import Project

_LINTERS = {
    "maven-checkstyle-plugin": "checkstyle",
    "maven-pmd-plugin": "pmd",
    "spotbugs-maven-plugin": "spotbugs",
    "spotless-maven-plugin": "spotless",
}


class Poms:
    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def by_folder(self) -> dict[str, Element]:
        """The root's and those of its modules, in any profile."""
        poms: dict[str, Element] = {}
        folders = ["."]
        for folder in folders:
            pom = poms[folder] = self._parse(f"{folder}/pom.xml")
            modules = [text.removesuffix("pom.xml") for text in _texts(pom, ".//{*}modules/{*}module")]
            folders += sorted({posixpath.normpath(f"{folder}/{module}") for module in modules} - set(folders))
        return poms

    def _parse(self, name: str) -> Element:
        try:
            return fromstring(self._project.text(name))
        except ParseError:
            return Element("project")

    def folder_of(self, artifact: str) -> Path:
        folders = (folder for folder, pom in self.by_folder.items() if artifact in _texts(pom, "{*}artifactId"))
        return Path(next(folders, "."))

    def lint_goals(self) -> list[str]:
        """The checks that the root pom binds to every build."""
        return [
            f"{prefix}:{goal}@{execution.findtext('{*}id', 'default').strip()}"
            for plugin in self.by_folder["."].iterfind("{*}build/{*}plugins/{*}plugin")
            if (prefix := _LINTERS.get(plugin.findtext("{*}artifactId", "").strip()))
            for execution in plugin.iterfind("{*}executions/{*}execution")
            if execution.findtext("{*}phase") != "none"
            for goal in _texts(execution, "{*}goals/{*}goal")
            if goal.endswith("check")
        ]

    def coverage_excludes(self) -> list[str]:
        return [text for plugin in self._jacoco() for text in _texts(plugin, ".//{*}configuration/{*}excludes/*")]

    def insist_on_own_agent(self) -> bool:
        """Whether the build starts a JaCoCo agent that `jacoco.skip` does not turn off. A JVM can have only one."""
        skips = {text for plugin in self._jacoco() for text in _texts(plugin, ".//{*}skip")}
        lines = [text for pom in self.by_folder.values() for text in _texts(pom, ".//{*}argLine")]
        by_hand = any("-javaagent" in line and ("jacocoagent" in line or "jacoco.agent-" in line) for line in lines)
        return by_hand or bool(skips - {"true", "${jacoco.skip}"})

    def _jacoco(self) -> Iterator[Element]:
        for pom in self.by_folder.values():
            for plugin in pom.iterfind(".//{*}plugin"):
                if plugin.findtext("{*}artifactId", "").strip() == "jacoco-maven-plugin":
                    yield plugin


def _texts(element: Element, path: str) -> list[str]:
    return [found.text.strip() for found in element.iterfind(path) if found.text]

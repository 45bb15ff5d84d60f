"""JaCoCo for Maven, with no edit to the build.

The agent is attached through JAVA_TOOL_OPTIONS, which no `argLine` can override. Every module's tests write to one
file, so a test is credited wherever the code that it runs lives.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path

from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.pack import Command, Missing, Nothing, Output, Project, Reading
from scorecard_packs.java.jvm import QUICK_START, jdk_tool, with_option
from scorecard_packs.java.pom import Poms

VERSION = "0.8.14"
_AGENT = ("org.jacoco.agent", "runtime")
_CLI = ("org.jacoco.cli", "nodeps")
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
_ITEM = "<artifactItem><groupId>org.jacoco</groupId><artifactId>{}</artifactId><classifier>{}</classifier>"
_PACKAGE = re.compile(r"^[ \t]*package[ \t]+(\w+(?:\.\w+)?)", re.MULTILINE)
_MOST_PACKAGES = 20
_NOT_CLASSES = ("META-INF", "module-info.class")
NOT_FETCHED = Missing(f"JaCoCo {VERSION} could not be fetched", "Let the build reach Maven Central or a mirror of it.")


class Jacoco:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._poms = Poms(project)
        self._data = project.out / "jacoco.exec"

    @cached_property
    def _kept(self) -> Path:
        return self._project.kept_folder("jacoco", VERSION)

    def _jar(self, artifact: str, classifier: str) -> str | None:
        name = f"{artifact}-{VERSION}-{classifier}.jar"
        local = f"{self._project.env.get('HOME')}/.m2/repository/org/jacoco/{artifact}/{VERSION}/{name}"
        if self._project.ask("test", "-f", local) is not None:
            return local
        return str(self._kept / name) if (self._kept / name).is_file() else None

    def fetch(self, mvn: Command) -> Sequence[Command]:
        """Maven does it, so that its mirrors and credentials apply. The tests run whether or not it succeeds."""
        if self._jar(*_AGENT) and self._jar(*_CLI):
            return ()
        items = "".join(f"{_ITEM.format(*jar)}<version>{VERSION}</version></artifactItem>" for jar in (_AGENT, _CLI))
        pom = self._project.out / "pom.xml"
        pom.write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>sc</groupId><artifactId>sc</artifactId>"
            "<version>1</version><build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId>"
            f"<configuration><artifactItems>{items}</artifactItems></configuration></plugin></plugins></build></project>"
        )
        argv = [*mvn.argv, "--quiet", "--file", str(pom), _COPY, f"-DoutputDirectory={self._kept}"]
        return [replace(mvn, argv=argv, read=lambda _: Reading(instead=Nothing("no test suite")))]

    def attach(self, tests: Command) -> Command:
        for stale in self._data_files():
            stale.unlink()
        if self._poms.insist_on_own_agent():
            return replace(tests, argv=[*tests.argv, f"-Djacoco.destFile={self._data}", "-Djacoco.append=true"])
        if not (agent := self._jar(*_AGENT)):
            return tests
        option = f'"-javaagent:{agent}=destfile={self._data},includes={self._own_classes()}"'
        env = {**tests.env, **with_option(self._project, "JAVA_TOOL_OPTIONS", option)}
        return replace(tests, argv=[*tests.argv, "-Djacoco.skip"], env=env)

    def _own_classes(self) -> str:
        """Maven's own JVM gets the agent too, and would be slow to start with all of its classes instrumented."""
        patterns = set()
        for file in self._project.sources:
            package = _PACKAGE.search(self._project.text(file))
            if not package and not file.endswith("module-info.java"):
                return "*"
            patterns |= {f"{package[1]}.*"} if package else set()
        return ":".join(sorted(patterns)) if 0 < len(patterns) <= _MOST_PACKAGES else "*"

    def _data_files(self) -> list[Path]:
        own = self._poms.by_folder if self._poms.insist_on_own_agent() else ()
        return [
            *self._project.out.glob(self._data.name),
            *(file for module in own for file in (self._project.root / module / "target").rglob("*jacoco*.exec")),
        ]

    def report(self) -> Sequence[Command] | Missing:
        if not (cli := self._jar(*_CLI)):
            return NOT_FETCHED
        if not (data := self._data_files()):
            return Missing("the tests wrote no JaCoCo data", "Let `-Djacoco.skip` turn off the build's own JaCoCo.")
        java = [jdk_tool(self._project, "java").probe[0], QUICK_START, "-jar", cli, "report", *map(str, data)]
        commands = []
        for number, (modules, classes) in enumerate(self._batches()):
            xml = self._project.out / f"jacoco-{number}.xml"
            tops = sorted({folder / name.parts[0] for name, folder in classes.items()})
            argv = [*java, "--quiet", "--xml", str(xml), *(word for top in tops for word in ("--classfiles", str(top)))]
            commands.append(Command(argv, partial(self._read, modules, xml)))
        return commands or Missing("there are no classes in target/classes", "Name a report in commands.coverage.")

    def _batches(self) -> list[tuple[list[Path], dict[Path, Path]]]:
        """Modules, with the folder of each class. JaCoCo refuses two classes of one name in one report."""
        batches: list[tuple[list[Path], dict[Path, Path]]] = []
        for module in self._poms.by_folder:
            folder = self._project.root / module / "target" / "classes"
            names = (file.relative_to(folder) for file in folder.rglob("*.class"))
            classes = {name: folder for name in names if name.parts[0] not in _NOT_CLASSES}
            batch = next((batch for batch in batches if batch[1].keys().isdisjoint(classes)), None)
            if batch is None:
                batches.append(batch := ([], {}))
            batch[0].append(self._project.root / module)
            batch[1].update(classes)
        return [batch for batch in batches if batch[1]]

    def _read(self, modules: Sequence[Path], xml: Path, _: Output) -> Reading:
        excludes = [re.sub(r"(\.class|\.java|\.\*)$", "", text) for text in self._poms.coverage_excludes()]
        patterns = [text.replace(".", "/").replace("**/", "*") for text in excludes]
        records = own_records(self._project, modules, xml)
        for record in records:
            if any(fnmatchcase(record.path.rpartition(".")[0], pattern) for pattern in patterns):
                record.state = "omitted"
        return Reading(coverage=records)


def own_records(project: Project, modules: Sequence[Path], xml: Path) -> list[FileCoverage]:
    """Leaves out generated classes, and says where the others' sources are: modules may hold namesakes."""
    names = {file.rpartition("/")[2] for file in project.sources}
    roots = tuple(str(root) for module in modules for root in sorted(module.glob("src/main/*")))
    records = [record for record in read_coverage(xml) if record.path.rpartition("/")[2] in names]
    for record in records:
        record.roots = roots
    return records

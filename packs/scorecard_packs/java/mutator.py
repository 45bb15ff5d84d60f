"""PIT, if a pom declares its plugin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import cast
from xml.etree.ElementTree import Element, ElementTree, register_namespace

from scorecard.formats.mutants import read_mutants
from scorecard.formats.mutants.reported import Reported
from scorecard.pack import Command, Job, Lines, Missing, Mutator, Project, Step
from scorecard.text import version_in
from scorecard_packs.java.maven import plan_compile
from scorecard_packs.java.pom import Poms

_PLUGIN = "pitest-maven"
_GOAL = f"org.pitest:{_PLUGIN}:mutationCoverage"
_REPORTS = "sc-pit"
_FIXED = {
    "outputFormats": "XML",
    "timestampedReports": "false",
    "failWhenNoMutations": "false",
    "withHistory": "false",
    "mutationThreshold": "0",
    "coverageThreshold": "0",
    "testStrengthThreshold": "0",
    "maxSurviving": "-1",
}
_OVERRIDDEN = {*_FIXED, "targetClasses", "reportsDirectory", "dryRun", "historyInputFile", "historyOutputFile"}
_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)", re.MULTILINE)
_TYPE = re.compile(r"\b(?:class|interface|enum|record|object|trait)\s+([A-Z]\w*)")


def find(project: Project) -> Mutator | Missing | None:
    if not project.has("pom.xml"):
        return None
    plugins = [plugin for pom in Poms(project).by_folder.values() for plugin in _plugins(pom)]
    if not plugins:
        return Missing("PIT is not in the build", f"Add the plugin org.pitest:{_PLUGIN} to pom.xml.")
    version = version_in(" ".join(plugin.findtext("{*}version", "") for plugin in plugins))
    return Mutator("PIT", version, _count, _run)


def _count(project: Project, lines: Lines) -> Sequence[Job[int]]:
    def read(_: object) -> int:
        found = _reported(project, "dry")
        wanted = _methods(project, lines, found)
        return sum(one.function in wanted and one.status != "uncovered" for one in found)

    _free_settings(project)
    return [Job(_command(project, lines, "dry", "-Dpit.dryRun=true"), read)]


def _run(project: Project, lines: Lines) -> Sequence[Job[Sequence[Reported]]]:
    """PIT takes classes, not lines. The dry run shows which of their methods to leave out."""
    found = _reported(project, "dry")
    if not (wanted := _methods(project, lines, found)):
        return []
    others = sorted({one.function for one in found} - wanted)
    return [Job(_command(project, lines, "run", excluded=others), partial(_read, project))]


def _read(project: Project, _: object) -> list[Reported]:
    if not (found := _reported(project, "run")):
        raise FileNotFoundError
    return found


def _command(project: Project, lines: Lines, name: str, *flags: str, excluded: Sequence[str] = ()) -> Command:
    classes = [f"{name}{inner}" for file in lines for name in _classes(project, file) for inner in ("", "$*")]
    own = (project.out / "excluded").read_text().split()
    settings = _FIXED | {
        "targetClasses": ",".join(classes),
        "excludedMethods": ",".join([*own, *excluded]),
        "reportsDirectory": f"target/{_REPORTS}-{name}",
    }
    options = [f"-D{key}={value}" for key, value in settings.items() if value]
    build = _build(project)
    return replace(build, argv=[*build.argv, _GOAL, *options, *_profiles(project), *flags], found=())


def _profiles(project: Project) -> list[str]:
    """The flags that turn on those with the plugin in them."""
    profiles = (one for pom in Poms(project).by_folder.values() for one in pom.iterfind(".//{*}profile"))
    return sorted({f"-P{one.findtext('{*}id', 'default').strip()}" for one in profiles if _plugins(one)})


def _build(project: Project) -> Command:
    """What compiles the tests: the wrapper if it works, else the installed Maven."""
    *wrappers, installed = cast(Sequence[Step], plan_compile(project))
    step = next((step for step in wrappers if project.ask(*step.tools[0].probe) is not None), installed)
    return cast(Command, step.commands[0])


def _plugins(element: Element) -> list[Element]:
    return [one for one in element.iterfind(".//{*}plugin") if one.findtext("{*}artifactId", "").strip() == _PLUGIN]


def _free_settings(project: Project) -> None:
    """What a pom sets wins over the command line, so it is taken out of the copy's."""
    excluded: list[str] = []
    register_namespace("", "http://maven.apache.org/POM/4.0.0")
    for folder, pom in Poms(project).by_folder.items():
        for settings in (one for plugin in _plugins(pom) for one in plugin.iterfind("{*}configuration")):
            for setting in list(settings):
                name = setting.tag.rpartition("}")[2]
                if name == "excludedMethods":
                    excluded += setting.itertext()
                if name in _OVERRIDDEN or name == "excludedMethods":
                    settings.remove(setting)
        if _plugins(pom):
            (file := project.root / folder / "pom.xml").unlink()  # It may be a link that leads out of the copy.
            ElementTree(pom).write(file, "utf-8")
    (project.out / "excluded").write_text(" ".join(excluded))


def _package(project: Project, file: str) -> str:
    return "".join(f"{name}." for name in _PACKAGE.findall(project.text(file)))


def _classes(project: Project, file: str) -> Iterator[str]:
    path, package = PurePosixPath(file), _package(project, file)
    facade = [f"{path.stem[:1].upper()}{path.stem[1:]}Kt"] if path.suffix == ".kt" else []
    return (package + name for name in dict.fromkeys([path.stem, *facade, *_TYPE.findall(project.text(file))]))


def _methods(project: Project, lines: Lines, found: Sequence[Reported]) -> set[str]:
    """Those with a mutant on the lines. Leaving out a method would leave out its lambdas, as in `lambda$total$0`."""
    spans: dict[str, list[range]] = {}
    for file, own in lines.items():
        spans.setdefault(_package(project, file).replace(".", "/") + PurePosixPath(file).name, []).extend(own)
    names = {one.function for one in found if any(one.line in span for span in spans.get(one.file, ()))}
    return names.union(*(name.split("$") for name in names))


def _reported(project: Project, name: str) -> list[Reported]:
    reports: list[Path] = [
        project.root / folder / f"target/{_REPORTS}-{name}/mutations.xml" for folder in Poms(project).by_folder
    ]
    return [one for report in reports if report.exists() for one in read_mutants(report)]

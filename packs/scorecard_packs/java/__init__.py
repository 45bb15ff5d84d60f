"""Java, Kotlin and Scala: Maven or Gradle under JaCoCo, else the bare compiler."""

import re
from functools import partial

from scorecard.pack import Folder, Members, Pack, Plan, Project, deferred

_BUILD_LOGIC = ("buildSrc", "build-logic")
_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")


def _plan(stage: str, project: Project) -> Plan:
    tool = "maven" if project.has("pom.xml") else "gradle" if project.has(*_GRADLE_FILES) else "javac"
    plan: Plan = deferred(f"scorecard_packs.java.{tool}:plan_{stage}")(project)
    return plan


def _members(root: Folder) -> Members:
    """Maven and Gradle build the modules that their files name."""
    named = set(re.split(r"[^\w.-]+", " ".join(map(root.text, ("pom.xml", *_GRADLE_FILES)))))
    return Members(builds=lambda folder: folder.rpartition("/")[2] in named or folder in _BUILD_LOGIC)


PACK = Pack(
    "java",
    languages=("java", "kotlin", "scala"),
    markers=("pom.xml", *_GRADLE_FILES),
    members=_members,
    compile=partial(_plan, "compile"),
    tests=partial(_plan, "tests"),
    lint=partial(_plan, "lint"),
    mutator=deferred("scorecard_packs.java.mutator:find"),
)

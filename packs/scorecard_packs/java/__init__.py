"""Java, Kotlin and Scala: Maven or Gradle under JaCoCo, else the bare compiler."""

import re

from scorecard.pack import Folder, Members, Pack, Project, deferred
from scorecard_packs.java import gradle, javac, maven

_MAVEN = Pack("maven", (), compile=maven.plan_compile, tests=maven.plan_tests, lint=maven.plan_lint)
_GRADLE = Pack("gradle", (), compile=gradle.plan_compile, tests=gradle.plan_tests, lint=gradle.plan_lint)
_JAVAC = Pack("javac", (), compile=javac.plan_compile, tests=javac.plan_tests, lint=javac.plan_lint)
_BUILD_LOGIC = ("buildSrc", "build-logic")
_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")


def _build(project: Project) -> Pack:
    if project.has("pom.xml"):
        return _MAVEN
    return _GRADLE if project.has(*_GRADLE_FILES) else _JAVAC


def _members(root: Folder) -> Members:
    """Maven and Gradle build the modules that their files name."""
    named = set(re.split(r"[^\w.-]+", " ".join(map(root.text, ("pom.xml", *_GRADLE_FILES)))))
    return Members(builds=lambda folder: folder.rpartition("/")[2] in named or folder in _BUILD_LOGIC)


PACK = Pack(
    "java",
    languages=("java", "kotlin", "scala"),
    markers=("pom.xml", *_GRADLE_FILES),
    members=_members,
    compile=lambda project: _build(project).compile(project),
    tests=lambda project: _build(project).tests(project),
    lint=lambda project: _build(project).lint(project),
    mutator=deferred("scorecard_packs.java.mutator:find"),
)

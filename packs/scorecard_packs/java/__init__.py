"""Java, Kotlin and Scala: Maven or Gradle under JaCoCo, else the bare compiler."""

from scorecard.pack import Pack, Project
from scorecard_packs.java import gradle, javac, maven

_MAVEN = Pack("maven", (), compile=maven.plan_compile, tests=maven.plan_tests, lint=maven.plan_lint)
_GRADLE = Pack("gradle", (), compile=gradle.plan_compile, tests=gradle.plan_tests, lint=gradle.plan_lint)
_JAVAC = Pack("javac", (), compile=javac.plan_compile, tests=javac.plan_tests, lint=javac.plan_lint)
_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")


def _build(project: Project) -> Pack:
    """Where there are two builds, Gradle is chosen if it alone has a wrapper."""
    if not project.has(*_GRADLE_FILES):
        return _MAVEN if project.has("pom.xml") else _JAVAC
    return _MAVEN if project.has("pom.xml") and (project.has("mvnw") or not project.has("gradlew")) else _GRADLE


PACK = Pack(
    "java",
    languages=("java", "kotlin", "scala"),
    markers=("pom.xml", *_GRADLE_FILES),
    compile=lambda project: _build(project).compile(project),
    tests=lambda project: _build(project).tests(project),
    lint=lambda project: _build(project).lint(project),
)

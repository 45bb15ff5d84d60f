"""Maven, Gradle and javac, for real. Each run is slow, so each checks several things."""

from dataclasses import replace

import pytest

from compiled_projects import JUNIT, java_class, java_test, pom
from planning import output, project
from scorecard.formats.records import Diagnostic
from scorecard.pack import Missing, Nothing
from scorecard_packs.java import PACK
from scorecard_packs.java.messages import compiler_errors
from scorecard_packs.java.pom import Poms
from support import require

ONLY_TESTS = ("--skip", "compile,lint")
CORE = "<dependency><groupId>demo</groupId><artifactId>core</artifactId><version>1</version></dependency>"
ALL_OF_CALC = "assertEquals(20, Calc.tested(0) + Calc.tested(1) + Calc.tested(2));"
TWO_MODULES = (
    java_class("Calc", "core", tested=3, untested=7)
    | java_class("Twin", "core", idle=2)
    | java_test("BadTest", "assertEquals(3, 1 + 1);", "core")
    | java_class("Twin", "app", busy=1)
    | java_test("AppTest", f"{ALL_OF_CALC} Twin.busy(0);", "app")
)


def plugin(name, body, group="org.apache.maven.plugins"):
    return f"<plugin><groupId>{group}</groupId><artifactId>{name}</artifactId>{body}</plugin>"


def build(*plugins):
    return f"<build><plugins>{''.join(plugins)}</plugins></build>"


def own_jacoco(configuration=""):
    executions = "<executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>"
    body = f"<version>0.8.14</version><configuration>{configuration}</configuration>{executions}"
    return plugin("jacoco-maven-plugin", body, "org.jacoco")


def arg_line(text):
    return plugin("maven-surefire-plugin", f"<configuration><argLine>{text}</argLine></configuration>")


def check_two_modules(run, *exits):
    failed = sorted(
        (found["file"], found["span"] and found["span"]["start_line"]) for found in run.found("test.failed")
    )
    assert failed == [("core/src/test/java/demo/BadTest.java", 5), *((file, None) for file in exits)]
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 1 + len(exits), "skipped": len(exits)}
    assert [run.row(name)["coverage"] for name in ("tested", "untested", "idle", "busy")] == [1, 0, 0, 1]
    assert not run.found("coverage.")


def test_maven_modules_with_their_own_arg_line_and_jacoco(tree):
    require("mvn")
    old_report = '<testsuite><testcase name="gone"><failure/></testcase></testsuite>'
    poms = {
        "pom.xml": pom("<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>"),
        "core/pom.xml": pom(build(own_jacoco("<excludes><exclude>**/Dto.class</exclude></excludes>")), "core"),
        "app/pom.xml": pom(build(arg_line("-Xmx200m")), "app", JUNIT + CORE),
        "app/target/surefire-reports/TEST-demo.GoneTest.xml": old_report,
    }
    run = tree.write(poms | TWO_MODULES | java_class("Dto", "core", omitted=7)).analyze(*ONLY_TESTS)
    check_two_modules(run)
    assert run.row("omitted")["basis"] == "excluded"


def test_a_jacoco_that_cannot_be_turned_off_is_used_and_a_dead_jvm_fails(tree):
    require("mvn")
    files = {"pom.xml": pom(build(own_jacoco("<skip>false</skip>")))} | java_class("Calc", tested=3)
    run = tree.write(files | java_test("ExitTest", f"{ALL_OF_CALC} System.exit(0);")).analyze(*ONLY_TESTS)
    assert (run.status("tests"), run.row("tested")["coverage"]) == (["fail"], 1)
    assert [found["file"] for found in run.found("test.failed")] == ["src/test/java/demo/ExitTest.java"]


def test_gradle_projects(tree):
    require("gradle")
    common = "plugins { id 'java' }\nrepositories { mavenCentral() }\n"
    common += "dependencies { testImplementation 'junit:junit:4.13.2' }\n"
    scripts = {
        "settings.gradle": "include 'core', 'app', 'quits'\n",
        "quits/build.gradle": common,
        "core/build.gradle": common,
        "app/build.gradle": f"{common}dependencies {{ implementation project(':core') }}\ntest.jvmArgs = []\n",
        "gradlew": "exit 1\n",  # a wrapper that cannot download
    }
    quits = java_test("BadTest", "System.exit(0);", "quits")  # the namesake of one in `core`
    check_two_modules(tree.write(scripts | TWO_MODULES | quits).analyze(*ONLY_TESTS), *quits)


def test_bare_javac_and_its_lint(tree):
    require("javac")
    sloppy = "package demo;\nclass Sloppy {\n  java.util.List raw;\n  int f(int x) { return x / 0; }\n}\n"
    uses_junit = java_test("CalcTest", "assertTrue(true);")
    run = tree.write({"my src/Sloppy.java": sloppy} | uses_junit).analyze("--pack", "java")
    assert run.status("types", "tests", "lint") == ["pass", "skipped", "fail"]
    assert [(found["file"], found["evidence"]["code"]) for found in run.found("lint.")] == [
        ("my src/Sloppy.java", "divzero")
    ]
    run = tree.write({"my src/Sloppy.java": "import com.other.Thing;\nclass Sloppy { }\n"}).analyze("--pack", "java")
    assert run.status("types", "lint") == ["unavailable", "pass"]


@pytest.mark.parametrize(
    "line, file, message",
    [
        ("[ERROR] /p/A b.java:[3,9] ';' expected", "/p/A b.java", "';' expected"),
        (
            "/p/A.java:3: error: cannot find symbol\n  x;\n  symbol:   class X",
            "/p/A.java",
            "cannot find symbol: class X",
        ),
        ("e: file:///p/A.kt:3:9 Unresolved reference: x", "/p/A.kt", "Unresolved reference: x"),
        ("[ERROR] /p/A.kt: (3, 9) Unresolved reference: x", "/p/A.kt", "Unresolved reference: x"),
        ("[ERROR] [Error] /p/A.scala:3: not found: value x", "/p/A.scala", "not found: value x"),
        ("[Error] /p/A.scala:3:9: Not found: x", "/p/A.scala", "Not found: x"),
    ],
)
def test_each_compilers_errors_are_located(line, file, message):
    warnings = ["[WARNING] /p/B.java:[1,1] old", "w: file:///p/B.kt:1:1 old", "/p/B.java:1: warning: old"]
    assert compiler_errors([*warnings, *line.split("\n")]) == [Diagnostic(message, file, 3)]


@pytest.mark.parametrize(
    "marker, printed, reason",
    [
        ("pom.xml", "[ERROR] Failed to execute goal on project a: Could not find artifact x:y:jar:1 in c", "x:y:jar:1"),
        ("pom.xml", "[ERROR] Fatal error compiling: error: invalid target release: 99", "another JDK"),
        ("pom.xml", "[ERROR] The plugin a:b:1 requires Maven version 3.9 -> [Help 1]", "version 3.9"),
        ("pom.xml", "[ERROR] Artifact has not been packaged yet.", "packaged jar"),
        ("build.gradle", "   > Could not find x:y:1.", "x:y:1"),
        ("build.gradle", "Plugin [id: 'x', version: '1'] was not found in any of", "Plugin"),
        ("build.gradle", "> Cannot find a Java installation on your machine", "another JDK"),
        ("build.gradle", "A problem occurred evaluating root project 'a'.", "written for Gradle 6"),
    ],
)
def test_what_the_machine_lacks_is_not_the_projects_fault(tree, tmp_path, marker, printed, reason):
    tree.write({marker: "", "gradle/wrapper/gradle-wrapper.properties": "distributionUrl=gradle-6.3-bin.zip"})
    (step,) = PACK.compile(project(tree, tmp_path))
    instead = step.commands[0].read(output(tmp_path, 1, printed)).instead
    assert isinstance(instead, Missing) and reason in instead.reason


def test_a_plugins_failure_is_told_in_mavens_words(tree, tmp_path):
    (step,) = PACK.compile(project(tree.write({"pom.xml": "<project>"}), tmp_path))
    reading = step.commands[0].read(output(tmp_path, 1, "[ERROR] Failed to execute goal a:b: no -> [Help 1]"))
    assert reading.diagnostics == [Diagnostic("Failed to execute goal a:b: no")]


def test_the_wrapper_comes_first(tree, tmp_path):
    tree.write({"build.gradle": "", "gradlew": ""})
    assert [step.tools[0].probe[:-1] for step in PACK.compile(project(tree, tmp_path))] == [
        ("bash", "gradlew"),
        ("gradle",),
    ]
    tree.write({"pom.xml": pom(), "mvnw": ""}).path.joinpath("mvnw").chmod(0o755)
    assert [step.commands[0].argv[0] for step in PACK.compile(project(tree, tmp_path))] == ["./mvnw", "mvn"]


def test_the_linters_that_the_pom_configures(tree, tmp_path):
    check = "<executions><execution><id>style</id><goals><goal>check</goal></goals></execution></executions>"
    text = pom(build(plugin("maven-checkstyle-plugin", check), plugin("spotless-maven-plugin", "")))
    tree.write({"pom.xml": f'<?xml version="1.0" encoding="UTF-16"?>\r\n{text}'.encode("utf-16")})
    assert Poms(project(tree, tmp_path)).lint_goals() == ["checkstyle:check@style"]
    printed = (
        "[ERROR] src/main/java/A.java:[4,2] (blocks) NeedBraces: 'if' must use '{}'s.\n"
        "[WARNING] PMD Failure: demo.B:5 Rule:UnusedLocalVariable Priority:3 Avoid unused variables.\n"
        "[ERROR] High: Null pointer in demo.C$D.f() [demo.C$D] Dereferenced at C.java:[line 6] NP_ALWAYS_NULL"
    )
    (step,) = PACK.lint(project(tree, tmp_path))
    found = step.commands[0].read(output(tmp_path, 1, printed)).diagnostics
    assert [(each.file, each.line) for each in found] == [
        ("src/main/java/A.java", 4),
        ("demo/B.java", 5),
        ("demo/C.java", 6),
    ]


def test_a_gradle_build_with_nothing_to_do_does_not_pass(tree, tmp_path):
    tree.write({"build.gradle.kts": "plugins {\n    checkstyle\n}\n"})
    for plan in (PACK.compile, PACK.tests, PACK.lint):
        (step,) = plan(project(tree, tmp_path))
        assert isinstance(step.commands[0].read(output(tmp_path, 0, "BUILD SUCCESSFUL")).instead, Nothing)


@pytest.mark.parametrize("naming", ["", "[ERROR] Crashed tests:\n[ERROR] demo.ATest\n"])
def test_a_dead_jvm_is_placed_in_its_own_module(tree, tmp_path, naming):
    poms = {"pom.xml": pom("<modules><module>a</module><module>b</module></modules>")}
    tree.write(poms | {"a/pom.xml": pom("", "a"), "b/pom.xml": pom("", "b")})
    tree.write(java_test("ATest", "", "a") | java_test("ATest", "", "b") | java_test("BTest", "", "b"))
    printed = (
        "[INFO] --- surefire:test @ a ---\nRunning demo.ATest\n[INFO] --- surefire:test @ b ---\nRunning demo.BTest\n"
        f"[ERROR] Failed to execute goal x on project a: The forked VM terminated without saying goodbye\n{naming}"
    )
    step, *_ = PACK.tests(replace(project(tree, tmp_path), scored=[]))
    (test,) = step.commands[0]()[0].read(output(tmp_path, 1, printed)).tests
    assert test.file == "a/src/test/java/demo/ATest.java"

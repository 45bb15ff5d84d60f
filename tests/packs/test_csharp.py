"""`dotnet build` and `dotnet format` run for real. No test framework can be installed without NuGet, so a script
stands in for `dotnet test`, and writes reports in the shape of the TRX logger's and coverlet's."""

import pytest

from compiled_projects import CSHARP_PROJECT, CSPROJ
from planning import output, project
from scorecard.pack import Missing, Nothing
from scorecard_packs.csharp import PACK
from support import braces_function, require

TRX = """<TestRun><Results><UnitTestResult testName="Passes" outcome="Passed"/>
<UnitTestResult testName="Fails" outcome="Failed"><Output><ErrorInfo><Message>Values differ</Message>
<StackTrace>at Fails() in $PWD/tests/CalcTests.cs:line 2</StackTrace></ErrorInfo></Output></UnitTestResult>
</Results></TestRun>"""
COBERTURA = """<coverage><sources><source>$PWD/src/</source></sources><packages><package><classes>
<class filename="Calc.cs"><lines><line number="3" hits="1"/><line number="4" hits="0"/><line number="6" hits="1"/>
</lines></class></classes></package></packages></coverage>"""
STAND_IN = f"""#!/bin/sh
[ "$1" = test ] || exit 0
[ "$DOTNET_CLI_TELEMETRY_OPTOUT" = 1 ] || exit 9
while [ "$1" != --results-directory ]; do shift; done
mkdir -p "$2/run"
cat >"$2/results.trx" <<END
{TRX}
END
[ "$4" = "XPlat Code Coverage" ] && cat >"$2/run/coverage.cobertura.xml" <<END
{COBERTURA}
END
exit 1
"""


def referencing(*packages):
    references = "".join(f'<PackageReference Include="{name}" Version="1.0.0" />' for name in packages)
    return f"{CSPROJ}<ItemGroup>{references}</ItemGroup></Project>"


def solution(*packages):
    return {
        "demo.slnx": '<Solution><Project Path="src/demo.csproj" /><Project Path="tests\\checks.csproj" /></Solution>',
        "demo.sln": "",
        "src/demo.csproj": referencing(),
        "src/Calc.cs": f"class Calc {{\n{braces_function('int half(int x)', 2)}}}\n",
        "tests/checks.csproj": referencing("Microsoft.NET.Test.Sdk", *packages),
        "tests/CalcTests.cs": "class CalcTests {\n[Fact] void Fails() { }\n}\n",
        "unlisted/old.csproj": referencing("Microsoft.NET.Test.Sdk"),
    }


def test_layout_is_checked_where_an_editorconfig_asks(tree):
    require("dotnet")
    files = {
        "demo.slnx": '<Solution><Project Path="demo.csproj" /></Solution>',
        ".editorconfig": "root = true\n[*.{cs,vb}]\nindent_size = 4\n",
        "Calc.cs": "public class Calc\n{\n    public int One() =>   1;\n}\n",
    }
    run = tree.write(CSHARP_PROJECT | files).analyze("--skip", "compile")
    assert (run.places("lint.failed"), run.status("tests")) == ([("Calc.cs", 3)], ["skipped"])
    assert tree.read("Calc.cs") == files["Calc.cs"]


def test_a_package_that_cannot_be_restored(tree):
    require("dotnet")
    run = tree.write(CSHARP_PROJECT | {"demo.csproj": referencing("No.Such")}).analyze("--skip", "lint")
    assert (run.code, run.status("types")) == (2, ["unavailable"])


def test_results_and_coverage_are_read(tree, tmp_path):
    (tmp_path / "dotnet").write_text(STAND_IN)
    (tmp_path / "dotnet").chmod(0o755)
    run = tree.write(solution("coverlet.collector")).analyze(PATH=f"{tmp_path}:/usr/bin:/bin")
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 1, "skipped": 0}
    assert (run.places("test.failed"), run.row("half")["uncovered_lines"]) == ([("tests/CalcTests.cs", 2)], [4])
    run = tree.write(solution()).analyze(PATH=f"{tmp_path}:/usr/bin:/bin")
    assert run.row("half")["basis"] == "missing" and "coverlet.collector" in str(run.found("engine.unavailable"))


@pytest.mark.parametrize(
    "package, runner, option",
    [
        ("coverlet.msbuild", "VSTest", "-p:CollectCoverage=true"),
        ("xunit", "VSTest", "Code Coverage;Format=cobertura"),
        ("xunit.v3", "Microsoft.Testing.Platform", "--report-xunit-trx"),
        ("MSTest", "Microsoft.Testing.Platform", "--coverage"),
        ("coverlet.MTP", "Microsoft.Testing.Platform", "--coverlet"),
    ],
)
def test_the_options_follow_the_projects_packages(tree, tmp_path, package, runner, option):
    tree.write(solution(package) | {"global.json": f'{{"test": {{"runner": "{runner}"}}}}'})
    ((command,),) = [step.commands for step in PACK.tests(project(tree, tmp_path))]
    assert option in command.argv
    assert isinstance(command.read(output(tmp_path, 0, "No test is available")).instead, Nothing)
    assert isinstance(command.read(output(tmp_path, 1, "You must install or update .NET to run")).instead, Missing)


def test_shared_settings_make_test_projects_only_of_those_with_tests(tree, tmp_path):
    shared = {"Directory.Build.props": referencing("Microsoft.NET.Test.Sdk"), "tests/checks.csproj": referencing()}
    (step,) = PACK.tests(project(tree.write(solution() | shared), tmp_path))
    assert [command.argv[2] for command in step.commands] == ["./tests/checks.csproj"]
    (step,) = PACK.compile(project(tree, tmp_path))
    assert [command.argv[2] for command in step.commands] == ["./demo.slnx"]


def test_a_linter_that_cannot_restore_has_not_crashed(tree, tmp_path):
    (step,) = PACK.lint(project(tree.write(CSHARP_PROJECT), tmp_path))
    reading = step.commands[0].read(output(tmp_path, 1, "System.Exception: Restore operation failed."))
    assert "NuGet cannot restore" in reading.instead.reason

"""The plans for Infection and Stryker.NET, and what is read from a run that was stopped."""

import json
import os
import subprocess
from dataclasses import replace

import pytest

from compiled_projects import CSPROJ
from mutation_projects import GO, JAVA, JAVASCRIPT, RUST
from planning import output, project
from scorecard.errors import ReportError
from scorecard.pack import Missing
from scorecard_packs import csharp, go, java, node, php, rust
from support import FIXTURES

CSHARP = {
    ".config/dotnet-tools.json": '{"tools": {"dotnet-stryker": {"version": "4.8.1"}}}',
    "lib/lib.csproj": f"{CSPROJ}</Project>",
    "lib/A.cs": "\ufeff// 😀\r\nint A() {\r\n}\r\nint B() => 1;",
    "tests/tests.csproj": f'{CSPROJ}<PackageReference Include="Microsoft.NET.Test.Sdk" /></Project>',
}
PHP = {"composer.json": "{}", "vendor/bin/infection": "", "infection.json5": "{}"}


@pytest.fixture
def planned(tree, tmp_path):
    def plan(pack, files, version=None):
        (out := tmp_path / "out").mkdir(exist_ok=True)
        copy = replace(project(tree.write(files), out), ask=lambda *argv: version if "--version" in argv else None)
        return copy, pack.PACK.mutator(copy)

    return plan


@pytest.mark.parametrize(
    ("pack", "files", "fix"),
    [
        (rust, RUST, "cargo install --locked cargo-mutants"),
        (go, GO, "go install"),
        (node, JAVASCRIPT, "npm install -D @stryker-mutator/core"),
        (java, JAVA | {"pom.xml": "<project/>"}, "pitest-maven"),
        (php, {"composer.json": "{}"}, "composer require --dev infection/infection"),
        (csharp, {}, "dotnet tool install"),
    ],
)
def test_a_project_without_the_tool_is_told_how_to_get_it(planned, pack, files, fix):
    _, found = planned(pack, files)
    assert isinstance(found, Missing) and fix in found.fix


@pytest.mark.parametrize(
    ("version", "ending"), [("0.29.14", ["--filter=a.php,b.php"]), ("0.34.0", ["--", "a.php", "b.php"])]
)
def test_infection_counts_with_a_dry_run_and_reports_in_a_page(planned, version, ending):
    copy, mutator = planned(php, PHP, f"Infection - PHP Mutation Testing Framework version {version}")
    lines = {"a.php": [range(1, 3)], "b.php": [range(5, 6)]}
    (count,), (run,) = mutator.count(copy, lines), mutator.run(copy, lines)
    assert count.command.argv[:3] == ["php", "vendor/bin/infection", "run"] and "--dry-run" in count.command.argv
    assert run.command.argv[-len(ending) - 1 :] == [f"--logger-html={copy.out}/infection.html", *ending]
    (copy.out / "summary.json").write_text('{"stats": {"totalMutantsCount": 9, "notCoveredCount": 2, "msi": 0}}')
    assert count.read(output(copy.out, 0, "")) == 7


def test_stryker_net_gets_character_spans_from_each_test_project(planned):
    copy, mutator = planned(csharp, CSHARP)
    (job,) = mutator.run(copy, {"lib/A.cs": [range(2, 4), range(4, 5)]})
    assert (mutator.version, job.command.cwd) == ("4.8.1", "tests")
    assert job.command.argv[-2:] == ["--mutate", "**/lib/A.cs{7..21}{21..35}"]
    copy, mutator = planned(csharp, {"all.sln": ""})
    assert mutator.run(copy, {})[0].command.argv[:4] == ["dotnet", "stryker", "--solution", "all.sln"]


def test_stryker_net_is_counted_without_waiting_for_its_mutants(planned, tmp_path):
    copy, mutator = planned(csharp, CSHARP)
    (job,) = mutator.count(copy, {"lib/A.cs": [range(2, 4)]})
    (stand_in := tmp_path / "dotnet").write_text(
        "#!/bin/sh\necho '[INF] 12    total mutants will be tested'\nexec yes\n"
    )
    stand_in.chmod(0o700)
    env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(job.command.argv, env=env, capture_output=True, text=True, timeout=60)
    assert job.read(output(tmp_path, done.returncode, done.stdout)) == 12
    with pytest.raises(ReportError):
        job.read(output(tmp_path, 0, "Build failed"))


def test_a_stopped_cargo_mutants_leaves_the_rest_untried(planned):
    copy, mutator = planned(rust, RUST, "cargo-mutants 27.1.0")
    (job,) = mutator.run(copy, {"src/lib.rs": [range(1, 10)]})
    baseline, *outcomes = json.loads((FIXTURES / "mutants/cargo-mutants.json").read_text())["outcomes"]
    (folder := copy.out / "mutants.out").mkdir()
    (folder / "mutants.json").write_text(json.dumps([outcome["scenario"]["Mutant"] for outcome in outcomes]))
    (folder / "outcomes.json").write_text(json.dumps({"outcomes": [baseline, *outcomes[:4]], "end_time": None}))
    assert [one.status for one in job.read(output(copy.out, 1, ""))] == ["killed"] * 3 + ["survived"] + ["left"] * 5


def test_a_stopped_gremlins_is_read_from_its_log(planned):
    copy, mutator = planned(go, GO, "gremlins version 0.6.0")
    (job,) = mutator.run(copy, {"calc/calc.go": [range(2, 11)]})
    dry = (FIXTURES / "mutants/gremlins.json").read_text().replace("LIVED", "RUNNABLE").replace("KILLED", "RUNNABLE")
    (copy.out / "0/dry.json").write_text(dry)
    found = job.read(output(copy.out, 1, "Starting...\n       LIVED ARITHMETIC_BASE at calc/calc.go:6:14\n"))
    assert {one.line: one.status for one in found} == {3: "left", 6: "survived", 9: "uncovered"}

"""cargo-mutants, gremlins, StrykerJS and PIT, for real. Each run is slow, so each checks several things."""

import os
import re

import msgspec
import pytest

from mutation_projects import GO, JAVA, JAVASCRIPT, RUST, STRYKER, pit_pom
from npm_packages import node_modules
from scorecard.model import Scorecard
from scorecard.report.view import headline
from support import require

LEAN = ("--skip", "compile,lint,coverage")


@pytest.fixture(autouse=True)
def mutation_tools(monkeypatch):
    """CI keeps them off PATH, or the built-in mutator's own tests would use them."""
    if folder := os.environ.get("SC_MUTATION_TOOLS"):
        monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{folder}")


def counts(run):
    return {name: count for name, count in run.card["mutation"].items() if count and name not in ("status", "score")}


def changes(run):
    return sorted(found["evidence"]["after"].strip() for found in run.found("mutation.survivor"))


def commands(run):
    return " ".join(ran["command"] for ran in run.card["runs"] if ran["engine"] == "mutation")


def notices(run):
    return [found["message"] for found in run.found("engine.unavailable") if found["engine"] == "mutation"]


def as_edit(tree, files, name):
    """Commits `files` with other signatures for `checked` and `hollow`, and leaves the real ones uncommitted."""
    old = re.sub(r"((?:checked|hollow)\((?:int )?)x", r"\1old", files[name])
    return tree.commit(files | {name: old}).write(files)


def with_stryker(tree):
    require("node", "npm")
    (tree.path / "node_modules").symlink_to(node_modules(STRYKER))
    return tree


def test_cargo_mutants_tries_whole_changed_functions(tree):
    require("cargo", "cargo-mutants")
    run = as_edit(tree, RUST, "src/lib.rs").analyze("--diff", "main", "--mutation", "diff", *LEAN)
    assert (counts(run), notices(run)) == ({"killed": 3, "survived": 3}, [])
    assert (changes(run), run.places("mutation.survivor")) == (["false", "true", "x"], [("src/lib.rs", 5)])
    assert "cargo mutants" in commands(run) and tree.git("status", "--porcelain") == "M src/lib.rs"
    assert not list(tree.path.rglob("mutants.out*"))


def test_gremlins_in_a_subfolder_with_an_untracked_main_package(tree):
    require("go", "gremlins")
    main = {
        "cmd/hi/main.go": 'package main\nfunc main() {}\nfunc greet(name string) string {\n\treturn "é" + name\n}\n'
        'func loose(x int) (string, int) {\n\treturn "é", x * 2\n}\n',
        "cmd/hi/main_test.go": 'package main\nimport "testing"\nfunc TestIt(*testing.T) { greet(""); loose(1) }\n',
    }
    tree.commit({f"a module/{name}": text for name, text in GO.items()})
    tree.write({f"a module/{name}": text for name, text in main.items()})
    run = tree.analyze("--diff", "main", "--mutation", "diff", *LEAN, cwd="a module")
    assert (counts(run), notices(run)) == ({"survived": 1, "unviable": 1}, [])
    assert changes(run) == ['return "é", x / 2'] and "gremlins unleash" in commands(run)
    assert tree.git("status", "--porcelain") == '?? "a module/cmd/"'


def test_stryker_keeps_the_projects_settings_and_takes_odd_names(tree):
    settings = """export default { commandRunner: { command: "node calc.test.js" }, thresholds: { break: 100 },
        mutator: { excludedMutations: ["BlockStatement"] }, jsonReporter: { fileName: "elsewhere.json" } };"""
    files = {name: text.replace("./calc.js", "./(a)/[id], b.js") for name, text in JAVASCRIPT.items()}
    files |= {"(a)/[id], b.js": files.pop("calc.js"), "stryker.conf.mjs": settings}
    with_stryker(as_edit(tree, files, "(a)/[id], b.js"))
    run = tree.analyze("--mutation", "diff", *LEAN)
    assert (counts(run), notices(run)) == ({"killed": 1, "survived": 1}, [])
    assert changes(run) == ["return x - 1;"] and commands(run).startswith("'./node_modules/.bin/stryker' run")
    assert tree.git("status", "--porcelain", "--ignored", "-z").split("\0")[1:] == ["!! .sc/", "!! node_modules", ""]
    assert "mutation   Stryker 9.6.1" in tree.sc("doctor").out


def test_pit_overrides_the_poms_targets_and_leaves_other_methods_out(tree):
    require("mvn", "javac")
    own = "<targetClasses><param>other.*</param></targetClasses><mutationThreshold>100</mutationThreshold>"
    files = JAVA | {"pom.xml": pit_pom(own), "analyzer.toml": "[mutation]\nmax_mutants = 4\n"}
    run = as_edit(tree, files, "src/main/java/demo/Calc.java").analyze("--diff", "main", "--mutation", "diff", *LEAN)
    assert (counts(run), notices(run)) == ({"killed": 2, "survived": 2}, [])
    assert run.places("mutation.survivor") == [("src/main/java/demo/Calc.java", 6)]
    assert "-DexcludedMethods=idle" in commands(run)
    assert tree.git("status", "--porcelain") == "M src/main/java/demo/Calc.java"
    assert not list(tree.path.rglob("mutations.xml"))


def test_past_the_cap_the_built_in_mutator_is_used(tree):
    require("go", "gremlins")
    run = tree.write(GO | {"analyzer.toml": "[mutation]\nmax_mutants = 1\n"}).analyze("--mutation", "full", *LEAN)
    assert notices(run) == ["gremlins would try 2 mutants, over the limit of 1, so the built-in mutator was used"]
    assert (run.card["mutation"]["status"], counts(run)["killed"], run.status("mutation")) == ("partial", 1, ["pass"])
    assert "could not run: gremlins" in headline(msgspec.json.decode(run.out, type=Scorecard))


def test_shards_add_up_to_a_single_run(tree):
    require("go", "gremlins")
    tree.write(GO | {"analyzer.toml": "[mutation]\nworkers = 1\n"})
    shards = [tree.analyze("--mutation", "full", "--shard", shard, *LEAN) for shard in ("1/2", "2/2")]
    assert list(map(counts, shards)) == [{"killed": 1, "uncovered": 1}, {"survived": 1}]


def test_tests_that_need_files_outside_the_module_do_not_kill_everything(tree):
    require("go", "gremlins")
    check = 'if _, err := os.Stat("../../data.txt"); err != nil { t.Fail() }\n    hollow(1)'
    test = GO["calc/calc_test.go"].replace("hollow(1)", check).replace('"testing"', '("os"; "testing")')
    files = GO | {"calc/calc_test.go": test, "analyzer.toml": '[scope]\nignore_symbols = ["checked", "idle"]\n'}
    tree.commit({f"module/{name}": text for name, text in files.items()} | {"data.txt": ""})
    run = tree.analyze("--mutation", "full", *LEAN, cwd="module")
    assert notices(run) == ["gremlins failed with exit code 1, so the built-in mutator was used"]
    assert run.status("mutation") == ["fail"] and "killed" not in counts(run)


def test_survivors_do_not_count_when_the_tests_load_the_original(tree):
    test = JAVASCRIPT["calc.test.js"].replace("./calc.js", (tree.path / "calc.js").as_uri())
    only = {"analyzer.toml": '[scope]\nignore_symbols = ["hollow", "idle"]\n'}
    run = with_stryker(tree.write(JAVASCRIPT | only | {"calc.test.js": test})).analyze("--mutation", "full", *LEAN)
    assert run.status("mutation") == ["unavailable"] and not run.found("mutation.survivor")
    assert any(notice.startswith("Stryker killed nothing") for notice in notices(run))


def test_a_tool_that_hangs_is_stopped_at_the_budget(tree, tmp_path):
    require("go")
    stand_in = tmp_path / "gremlins"
    stand_in.write_text('#!/bin/sh\n[ "$1" = --version ] || sleep 600\n')
    stand_in.chmod(0o700)
    tree.write(GO | {"analyzer.toml": "[mutation]\nbudget_seconds = 2\n"})
    run = tree.analyze("--mutation", "full", *LEAN, PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert run.status("mutation") == ["unavailable"] and "time" in run.gate("mutation")["reason"]


def test_the_setting_or_a_test_command_keeps_the_tool_out(tree):
    require("go", "gremlins")
    assert "mutation   gremlins" in tree.write(GO).sc("doctor").out
    for settings in ('[mutation]\ntool = "builtin"', '[commands]\ntest = "go test ./..."'):
        assert "gremlins" not in tree.write({"analyzer.toml": settings}).sc("doctor").out

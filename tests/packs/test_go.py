import os
import shutil

import pytest

from support import braces_function, require

GO_MOD = "module example.com/demo/v2\n\ngo 1.21\n"
ONLY_TESTS = ("--skip", "compile,lint,secrets")
ONLY_BUILD = ("--skip", "tests,lint,secrets")
ONLY_LINT = ("--skip", "compile,tests,secrets")


@pytest.fixture(autouse=True)
def _go():
    require("go")


def code(package, name="F", cc=2):
    return f"package {package}\n\n" + braces_function(f"func {name}(x int) int", cc)


def suite(package, body, *imports):
    """The body starts at line 3."""
    paths = "; ".join(f'"{path}"' for path in imports or ["testing"])
    return f"package {package}\nimport ({paths})\n{body}\n"


def failures(run):
    return {
        found["symbol"]: (found["file"], found["span"]["start_line"], found["message"])
        for found in run.found("test.failed")
    }


def test_every_source_is_accounted_for_and_the_tree_is_left_alone(tree):
    tree.commit(
        {
            "go.mod": GO_MOD,
            "main.go": "package main\n\nfunc main() { println() }\n",
            "calc/calc.go": code("calc", "Half"),
            "calc/tagged.go": "//go:build never\n\n" + code("calc", "Tagged", 9),
            "plan9/only_plan9.go": code("plan9", "Suffixed", 9),
            "_examples/go.mod": "module broken\n",
            "_examples/x.go": code("x", "Example", 9) + "var _ = nope\n",
            "e2e/calc_test.go": suite(
                "e2e",
                'func TestHalf(t *testing.T) { calc.Half(0); f, _ := os.OpenFile(os.Getenv("RUNS"), 1|os.O_APPEND, 0)\n'
                'f.WriteString("x") }\nfunc TestLater(t *testing.T) { t.Skip() }',
                *("os", "testing", "example.com/demo/v2/calc"),
            ),
        }
    )
    runs = tree.path.with_name("runs")
    runs.touch()
    run = tree.analyze(RUNS=runs)
    assert (run.code, run.status("types", "tests", "lint")) == (0, ["pass"] * 3)
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 0, "skipped": 1}
    assert run.row("Half")["coverage"] == pytest.approx(2 / 3, abs=0.001)
    assert run.row("main")["coverage"] == 0
    assert {run.row(name)["basis"] for name in ("Tagged", "Suffixed", "Example")} == {"not_built"}
    assert tree.git("status", "--porcelain") == ""
    tree.analyze(*ONLY_TESTS, RUNS=runs)
    assert runs.read_text() == "xx"


def test_each_kind_of_failure_is_located(tree):
    tree.write(
        {
            "go.mod": GO_MOD,
            "a/a.go": "package a\n\nfunc Deref(p *int) int { return *p }\n",
            "a/a_test.go": suite(
                "a",
                'func TestSub(t *testing.T) {\nt.Run("ok", func(t *testing.T) {})\n'
                't.Run("x y", func(t *testing.T) { t.Log("trying")\nt.Errorf("got:\\n1") })\n}\n'
                "func TestSilent(t *testing.T) { t.Fail() }\n"
                "func TestWaiting(t *testing.T) { t.Parallel() }\n"
                'func TestPanic(t *testing.T) { t.Run("nil", func(t *testing.T) {\nDeref(nil) }) }',
            ),
            "b/a_test.go": suite("b", "func TestSlow(t *testing.T) {\ntime.Sleep(time.Hour) }", "testing", "time"),
            "c/a_test.go": suite("c", 'func TestMain(m *testing.M) { println("no db"); os.Exit(1) }', "os", "testing"),
            "d/a_test.go": suite("d", "func TestBroken(t *testing.T) { nope() }"),
            "inner/a_test.go": suite(
                "inner",
                'func TestOuter(*testing.T) { fmt.Println("\\x16=== RUN   TestIn\\n\\x16--- FAIL: TestIn (0.00s)") }',
                *("fmt", "testing"),
            ),
            "e/a_test.go": suite("e", "func Example() { fmt.Println(1)\n// Output: 2\n}", "fmt"),
        }
    )
    run = tree.analyze("--skip", "compile,lint,coverage", GOFLAGS="-timeout=4s")
    assert run.code == 1
    assert failures(run) == {
        "TestSub/x_y": ("a/a_test.go", 6, "got: 1"),
        "TestSilent": ("a/a_test.go", 8, "The test failed"),
        "TestPanic/nil": ("a/a_test.go", 11, "panic: runtime error: invalid memory address or nil pointer dereference"),
        "TestSlow": ("b/a_test.go", 4, "panic: test timed out after 4s"),
        "example.com/demo/v2/c": ("c/a_test.go", 3, "no db"),
        None: ("d/a_test.go", 3, "undefined: nope"),
        "Example": ("e/a_test.go", 3, "the example printed something other than its Output comment"),
    }


def test_a_workspace_and_a_module_outside_it(tree):
    tree.write(
        {
            "go.work": 'go 1.21\n\nuse (\n\t./lib // the library\n\t"./app"\n)\n',
            "lib/go.mod": "module example.com/lib\n\ngo 1.21\n",
            "lib/lib.go": code("lib", "Shared", 1),
            "app/go.mod": "module app\n\ngo 1.21\n",
            "app/app_test.go": suite("app", "func TestIt(*testing.T) { lib.Shared(0) }", "testing", "example.com/lib"),
            "apart/go.mod": "module apart\n\ngo 1.21\n",
            "apart/apart.go": code("apart", "Apart", 1),
            "apart/apart_test.go": suite("apart", "func TestApart(t *testing.T) { t.Fatal(Apart(0)) }"),
        }
    )
    run = tree.analyze("--pack", "go", *ONLY_TESTS)
    assert failures(run) == {"TestApart": ("apart/apart_test.go", 3, "-1")}
    assert [run.row(name)["coverage"] for name in ("Shared", "Apart")] == [1, 1]


@pytest.mark.parametrize("files", [{}, {"a_test.go": "//go:build never\n\n" + suite("a", "func TestA(*testing.T) {}")}])
def test_no_tests_is_no_pass(tree, files):
    run = tree.write({"go.mod": GO_MOD, "a.go": code("a"), **files}).analyze(*ONLY_TESTS)
    assert run.status("tests") == ["skipped"]


def test_a_byte_order_mark_costs_coverage_and_not_the_tests(tree):
    tree.write({"go.mod": GO_MOD, "a.go": "\ufeff" + code("a"), "a_test.go": suite("a", "func TestA(*testing.T) {}")})
    run = tree.analyze(*ONLY_TESTS)
    assert (run.status("tests"), "gofmt -w a.go" in run.out) == (["pass"], True)


def test_a_test_that_imports_an_unknown_package(tree):
    tree.write({"go.mod": GO_MOD, "a.go": code("a"), "a_test.go": 'package a\nimport _ "example.com/nope"\n'})
    (found,) = tree.analyze(*ONLY_TESTS, GOPROXY="off").found("test.failed")
    assert found["message"] == "no required module provides package example.com/nope"


def test_a_lone_main_package_leaves_no_binary(tree):
    tree.commit({"go.mod": GO_MOD, "main.go": "package main\n\nfunc main() {}\n"})
    assert tree.analyze(*ONLY_BUILD).status("types") == ["pass"]
    assert tree.git("status", "--porcelain") == ""


def test_go_mod_is_never_edited(tree):
    manifest = GO_MOD + "\nreplace example.com/dep => ./_dep\n"
    tree.write({"_dep/go.mod": "module example.com/dep\n", "_dep/dep.go": "package dep\n"})
    tree.write({"go.mod": manifest, "a.go": 'package a\n\nimport _ "example.com/dep"\n'})
    run = tree.analyze(*ONLY_BUILD, GOFLAGS="-mod=mod", GOPROXY="off")
    assert (run.places("compile.error"), tree.read("go.mod")) == ([("a.go", 3)], manifest)


def test_a_module_that_cannot_be_had_is_unavailable_unless_vendored(tree):
    checksum = "h1:" + "A" * 43 + "="
    tree.write(
        {
            "go.mod": GO_MOD + "\nrequire example.com/dep v1.0.0\n",
            "go.sum": f"example.com/dep v1.0.0 {checksum}\nexample.com/dep v1.0.0/go.mod {checksum}\n",
            "a.go": 'package a\n\nimport _ "example.com/dep"\n',
        }
    )
    run = tree.analyze(*ONLY_BUILD, GOPROXY="off")
    assert (run.code, run.status("types")) == (2, ["unavailable"])
    assert "go mod download" in run.out
    listing = "# example.com/dep v1.0.0\n## explicit\nexample.com/dep\n"
    tree.write({"vendor/modules.txt": listing, "vendor/example.com/dep/dep.go": "package dep\n"})
    assert tree.analyze(*ONLY_BUILD, GOPROXY="off").status("types") == ["pass"]


MISPRINT = 'package a\n\nimport "fmt"\n\nfunc F() { fmt.Printf("%d", "x") }\n'


def lints(run):
    return sorted(
        (found["file"], found["span"]["start_line"], found["evidence"]["code"]) for found in run.found("lint")
    )


def test_a_configured_golangci_lint_that_is_absent_cannot_pass_the_gate(tree):
    folders = os.environ["PATH"].split(os.pathsep)
    path = os.pathsep.join(folder for folder in folders if not shutil.which("golangci-lint", path=folder))
    tree.write({"go.mod": GO_MOD, ".golangci.yml": 'version: "2"\n', "a.go": code("a")})
    assert tree.analyze(*ONLY_LINT, PATH=path).status("lint") == ["unavailable"]
    assert lints(tree.write({"a.go": MISPRINT}).analyze(*ONLY_LINT, PATH=path)) == [("a.go", 5, "printf")]


def test_golangci_lint_adds_to_vet_and_fixes_nothing(tree):
    require("golangci-lint")
    config = 'version: "2"\nissues: {fix: true}\nlinters: {default: none, enable: [govet, misspell]}\n'
    tree.commit({"go.mod": GO_MOD, ".golangci.yml": config, "a.go": MISPRINT + "\n// the " + "lang" + "auge\n"})
    assert lints(tree.analyze(*ONLY_LINT)) == [("a.go", 5, "printf"), ("a.go", 7, "misspell")]
    assert tree.git("status", "--porcelain") == ""
    run = tree.write({".golangci.yml": "linters: {}\n", "a.go": code("a")}).analyze(*ONLY_LINT)
    assert (run.status("lint"), "golangci-lint migrate" in run.out) == (["unavailable"], True)

import pytest

from support import braces_function, require

ONLY_TESTS = ("--skip", "compile,lint,secrets")
ONLY_BUILD = ("--skip", "tests,lint,secrets")


@pytest.fixture(autouse=True)
def _cargo():
    require("cargo", "cargo-llvm-cov", "cargo-clippy")


def manifest(name, extra=""):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{extra}'


def workspace(*members):
    return f'[workspace]\nresolver = "2"\nmembers = {list(members)}\n'


def function(name):
    return f"pub fn {name}(x: i32) -> i32 {{\n    x + 1\n}}\n"


def test_every_function_is_accounted_for_and_nothing_stale_is_read(tree):
    library = (
        '#[cfg(feature = "extra")]\nmod extra;\npub mod generic;\nmod inner;\n'
        + function("tested")
        + "#[inline(always)]\n"
        + function("inlined")
        + "#[cfg(any())]\n"
        + function("disabled")
    )
    tree.commit(
        {
            ".gitignore": "target\n",
            "Cargo.toml": workspace("lib", "user"),
            "lib/Cargo.toml": manifest("lib", "[features]\nextra = []\n"),
            "lib/src/lib.rs": library,
            "lib/src/extra.rs": function("featured"),
            "lib/src/inner.rs": "#![cfg(any())]\n" + function("inner"),
            "lib/src/generic.rs": "pub fn generic<T>(x: T) -> T {\n    x\n}\n",
            "user/Cargo.toml": manifest(
                "user", '[dependencies]\nlib = { path = "../lib" }\n[[bin]]\nname = "tool"\ntest = false\n'
            ),
            "user/src/bin/tool.rs": "fn main() {\n    println!();\n}\n",
            "user/src/lib.rs": "#[test]\nfn across() {\n    lib::tested(1);\n}\n#[test]\n#[ignore]\nfn later() {}\n",
        }
    )
    run = tree.analyze()
    assert (run.code, run.status("types", "tests", "lint")) == (0, ["pass"] * 3)
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 0, "skipped": 1}
    assert [run.row(name)["coverage"] for name in ("tested", "inlined", "generic", "main")] == [1, 0, 0, 0]
    assert {run.row(name)["basis"] for name in ("disabled", "featured", "inner")} == {"not_built"}
    assert tree.git("status", "--porcelain") == ""

    tree.write({"user/src/lib.rs": "#[test]\nfn across() {\n    lib::inlined(1);\n}\n"})
    again = tree.analyze(*ONLY_TESTS)
    assert [again.row(name)["coverage"] for name in ("tested", "inlined")] == [0, 1]


FAILING = """\
/// ```
/// assert_eq!(demo::boom(false), 5);
/// ```
pub fn boom(now: bool) -> i32 {
    assert!(!now, "deep");
    1
}
#[test]
fn unequal() {
    assert_eq!(boom(false), 2);
}
#[test]
fn returned() -> Result<(), String> {
    Err("no".into())
}
#[test]
#[should_panic]
fn calm() {}
#[test]
fn fine() {}
"""


def test_each_kind_of_failure_is_located(tree):
    tree.write(
        {
            "Cargo.toml": manifest("demo"),
            "src/lib.rs": FAILING,
            "tests/abort.rs": "#[test]\nfn aborts() {\n    std::process::abort()\n}\n",
            "tests/deep.rs": "\n#[test]\nfn deep() {\n    demo::boom(true);\n}\n",
            "tests/overflow.rs": "#[test]\nfn endless() {\n    endless()\n}\n",
        }
    )
    run = tree.analyze(*ONLY_TESTS)
    found = {each["symbol"]: each for each in run.found("test.failed")}
    assert {name: (each["file"], (each["span"] or {}).get("start_line")) for name, each in found.items()} == {
        "src/lib.rs - boom (line 1)": ("src/lib.rs", 1),
        "unequal": ("src/lib.rs", 10),
        "returned": ("src/lib.rs", 13),
        "calm": ("src/lib.rs", 18),
        "deep": ("tests/deep.rs", 3),
        "endless": ("tests/overflow.rs", 2),
        "cargo test --test abort": ("tests/abort.rs", None),
    }
    assert found["unequal"]["message"] == "assertion `left == right` failed (left: 1, right: 2)"
    assert (found["returned"]["message"], found["deep"]["message"]) == ('Error: "no"', "deep")
    assert (run.code, run.row("boom")["coverage"]) == (1, 1)


def test_a_procedural_macro_is_covered_on_every_run(tree):
    macro = "use proc_macro::TokenStream as T;\n#[proc_macro]\npub fn same(input: T) -> T {\n    input\n}\n"
    tree.write({"Cargo.toml": manifest("demo", "[lib]\nproc-macro = true\n"), "src/lib.rs": macro})
    tree.write({"tests/it.rs": "#[test]\nfn expands() {\n    demo::same!(());\n}\n"})
    assert [tree.analyze(*ONLY_TESTS).row("same")["coverage"] for _ in range(2)] == [1, 1]


def test_no_tests_is_no_pass_and_tests_that_do_not_compile_fail(tree):
    tree.write({"Cargo.toml": manifest("demo"), "src/lib.rs": function("alone")})
    assert tree.analyze(*ONLY_TESTS).status("tests") == ["skipped"]
    run = tree.write({"tests/it.rs": "#[test]\nfn broken() {\n    nope();\n}\n"}).analyze(*ONLY_TESTS)
    assert (run.code, run.places("test.failed")) == (1, [("tests/it.rs", 3)])


def test_without_cargo_llvm_cov_the_tests_still_run(tree, tmp_path):
    broken = tmp_path / "bin" / "cargo-llvm-cov"
    broken.parent.mkdir()
    broken.write_text("#!/bin/sh\nexit 101\n")
    broken.chmod(0o755)
    tree.write({"Cargo.toml": manifest("demo", '[[test]]\nname = "own"\nharness = false\n')})
    tree.write({"src/lib.rs": function("plain"), "tests/own.rs": "fn main() {}\n"})
    run = tree.analyze(*ONLY_TESTS, CARGO_HOME=tmp_path)
    assert (run.code, run.status("tests"), run.row("plain")["basis"]) == (0, ["pass"], "missing")
    assert "cargo install cargo-llvm-cov" in run.out


def test_clippy_reports_each_warning_once_in_every_member(tree):
    noisy = braces_function("pub fn noisy() -> i32", 1)
    tree.write(
        {
            "Cargo.toml": workspace("a", "b"),
            "a/Cargo.toml": manifest("a"),
            "a/src/lib.rs": noisy,
            "b/Cargo.toml": manifest("b", '[dependencies]\na = { path = "../a" }\n'),
            "b/src/shared.rs": "\nfn unused() {}\n",
            "b/src/lib.rs": "mod shared;\n",
            "b/src/main.rs": "mod shared;\nfn main() {}\n",
        }
    )

    def lints(**where):
        found = tree.analyze("--skip", "tests,secrets", **where).found("lint")
        return sorted((each["file"], each["span"]["start_line"], each["evidence"]["code"]) for each in found)

    assert lints() == [("a/src/lib.rs", 2, "clippy::needless_return"), ("b/src/shared.rs", 2, "dead_code")]
    assert lints(cwd="b") == [("src/shared.rs", 2, "dead_code")]


def test_a_lock_file_is_never_rewritten(tree):
    lock = 'version = 3\n\n[[package]]\nname = "demo"\nversion = "0.0.1"\n'
    run = tree.write({"Cargo.toml": manifest("demo"), "Cargo.lock": lock, "src/lib.rs": ""}).analyze()
    assert (run.code, run.status("types", "tests"), tree.read("Cargo.lock")) == (2, ["unavailable"] * 2, lock)
    assert "cargo update" in run.out


def test_a_crate_that_cannot_be_had_is_unavailable(tree):
    tree.write({"Cargo.toml": manifest("demo", '[dependencies]\nno-such-crate = "1"\n'), "src/lib.rs": ""})
    run = tree.analyze(*ONLY_BUILD, CARGO_NET_OFFLINE="true")
    assert (run.code, run.status("types"), "cargo fetch" in run.out) == (2, ["unavailable"], True)


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"Cargo.toml": manifest("demo", "[dependencies\n")}, ("Cargo.toml", 5)),
        ({"build.rs": 'fn main() {\n    panic!("no header")\n}\n'}, ("build.rs", 2)),
        ({"src/lib.rs": 'pub fn f() {\n    assert_eq!(1, "");\n}\n'}, ("src/lib.rs", 2)),
    ],
)
def test_build_errors_are_located(tree, files, place):
    run = tree.write({"Cargo.toml": manifest("demo"), "src/lib.rs": "", **files}).analyze(*ONLY_BUILD)
    assert (run.code, run.places("compile.error")) == (1, [place])

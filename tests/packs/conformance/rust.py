from support import braces_function

TOOLS = ("cargo", "cargo-llvm-cov", "cargo-clippy")
CLEAN = {
    "Cargo.toml": '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": "#![allow(unused_parens, clippy::needless_return)]\npub mod second;\n"
    + braces_function("pub fn tested(x: i32) -> i32", 2),
    "src/second.rs": "",
    "tests/both.rs": "#[test]\nfn both() {\n    assert_eq!([0, 1].map(demo::tested), [10, -1]);\n}\n",
}
BROKEN = {"src/second.rs": '\npub const X: i32 = "";\n'}
BROKEN_LINE = 2
FAILING = {"tests/wrong.rs": "#[test]\nfn wrong() {\n    assert_eq!(demo::tested(0), 0);\n}\n"}
RISKY = {"src/second.rs": braces_function("pub fn untested(x: i32) -> i32", 7)}

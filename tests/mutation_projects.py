"""One tiny project for each outside mutation tool. Tests check `checked`, only call `hollow`, and never call `idle`."""

from compiled_projects import java_test, pom

PIT = "<plugin><groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>1.30.2</version>{}</plugin>"
STRYKER = {"@stryker-mutator/core": "9.6.1"}


def _functions(head, body="{} + 1"):
    """`checked` starts on the first line, `hollow` on the fourth and `idle` on the seventh."""
    return "".join(f"{head.format(name)} {{\n    {body.format('x')}\n}}\n" for name in ("checked", "hollow", "idle"))


def pit_pom(configuration=""):
    return pom(f"<build><plugins>{PIT.format(f'<configuration>{configuration}</configuration>')}</plugins></build>")


RUST = {
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
    "src/lib.rs": _functions("pub fn {}(x: bool) -> bool", "!{}")
    + "#[test]\nfn check() {\n    assert!(checked(false) && !checked(true));\n    hollow(true);\n}\n",
}
GO = {
    "go.mod": "module example.com/demo\n\ngo 1.22\n",
    "calc/calc.go": "package calc\n" + _functions("func {}(x int) int", "return {} + 1"),
    "calc/calc_test.go": 'package calc\nimport "testing"\n'
    "func TestAll(t *testing.T) {\n    hollow(1)\n    if checked(1) != 2 { t.Fail() }\n}\n",
}
JAVASCRIPT = {
    ".gitignore": "node_modules\n",
    "package.json": '{"type": "module", "scripts": {"test": "node calc.test.js"}}',
    "stryker.config.json": '{"commandRunner": {"command": "node calc.test.js"}}',
    "calc.js": _functions("export function {}(x)", "return {} + 1;"),
    "calc.test.js": "import assert from 'node:assert';\nimport { checked, hollow } from './calc.js';\n"
    "hollow(1);\nassert.equal(checked(1), 2);\n",
}
JAVA = {
    ".gitignore": "target\n",
    "pom.xml": pit_pom(),
    "src/main/java/demo/Calc.java": "package demo; public class Calc {\n"
    + _functions("static int {}(int x)", "return {} + 1;")
    + "}\n",
} | java_test("CalcTest", "Calc.hollow(1); assertEquals(2, Calc.checked(1));")

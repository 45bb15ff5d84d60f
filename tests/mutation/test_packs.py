"""Each pack's real tools kill a mutant and let one survive."""

import pytest

from compiled_projects import java_test, pom
from mutation_support import FULL, counts
from support import commands, require

C_LIKE = "{0} checked({1}) {{\n  return 1;\n}}\n{0} hollow({1}) {{\n  return 2;\n}}\n"
RUBY = {"Gemfile": "", "lib/a.rb": "def checked\n  1\nend\ndef hollow\n  2\nend\n"}
JAVA = {
    "src/main/java/demo/Calc.java": f"package demo;\nclass Calc {{\n{C_LIKE.format('static int', '')}}}\n"
} | java_test("CalcTest", "Calc.hollow(); assertEquals(1, Calc.checked());")
GO_TEST = 'package {}\nimport (\n"testing"\n{})\nfunc TestIt(t *testing.T) {{\n{}\n}}\n'
SHELL = {"bin/a.sh": "#!/bin/bash\nchecked() {\n  return 0\n}\nhollow() {\n  return 2\n}\n"}
PROJECTS = {
    "node": {
        "package.json": '{"scripts": {"test": "node --test"}}',
        "a.js": C_LIKE.format("function", "") + "module.exports = { checked, hollow };\n",
        "a.test.js": "const a = require('./a');\n"
        "require('node:test')('it', () => { a.hollow(); require('assert').equal(a.checked(), 1); });\n",
    },
    "go": {  # Only another package's test is a killer.
        "go.mod": "module example.com/demo\n\ngo 1.21\n",
        "a/a.go": "package a\n\nfunc Checked() int {\n\treturn 1\n}\n\nfunc hollow() int {\n\treturn 2\n}\n",
        "a/a_test.go": GO_TEST.format("a", "", "hollow()"),
        "b/b_test.go": GO_TEST.format("b", '"example.com/demo/a"\n', "if a.Checked() != 1 { t.Fail() }"),
    },
    "cargo": {
        ".gitignore": "target\n",
        "Cargo.toml": '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
        "src/lib.rs": "pub fn checked() -> i32 {\n    1\n}\npub fn hollow() -> i32 {\n    2\n}\n"
        "#[test]\nfn it() {\n    hollow();\n    assert_eq!(checked(), 1);\n}\n",
    },
    "mvn": {"pom.xml": pom(), ".gitignore": "target\n"} | JAVA,
    "cmake": {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(demo C)\nenable_testing()\n"
        "add_executable(it src/a.c tests/it.c)\nadd_test(NAME it COMMAND it)\n",
        "src/a.c": C_LIKE.format("int", "void"),
        "tests/it.c": "int checked(void), hollow(void);\nint main(void) { hollow(); return checked() != 1; }\n",
    },
    "phpunit": {
        "composer.json": "{}",
        "src/a.php": "<?php\n" + C_LIKE.format("function", ""),
        "tests/ATest.php": "<?php\nrequire_once __DIR__ . '/../src/a.php';\n"
        "class ATest extends PHPUnit\\Framework\\TestCase {\n"
        "public function testIt(): void { hollow(); $this->assertSame(1, checked()); }\n}\n",
    },
    "rspec": RUBY
    | {
        "Gemfile": "gem 'rspec'\n",
        "spec/a_spec.rb": "require 'a'\nRSpec.describe('a') { it('is') { hollow; expect(checked).to eq 1 } }\n",
    },
    "ruby": RUBY
    | {
        "test/a_test.rb": "require 'minitest/autorun'\nrequire 'a'\n"
        "class ATest < Minitest::Test\n  def test_it\n    hollow\n    assert_equal 1, checked\n  end\nend\n"
    },
    "bats": SHELL | {"test/a.bats": '@test "it" {\n  source bin/a.sh\n  hollow || :\n  checked\n}\n'},
    "bash": SHELL | commands(test="bash -c '. bin/a.sh; hollow; checked'"),
}


@pytest.mark.parametrize("tool", PROJECTS)
def test_a_kill_and_a_survivor(tree, tool):
    require(tool)
    run = tree.commit(PROJECTS[tool]).analyze(*FULL)
    assert counts(run) == {"killed": 1, "survived": 1}, run.found("engine.")
    (survivor,) = run.found("mutation.survivor")
    assert survivor["symbol"].endswith("hollow")
    assert (run.code, tree.git("status", "--porcelain")) == (1, "")


def test_a_mutant_that_does_not_build_is_neither(tree):
    require("go")
    files = {
        "go.mod": "module example.com/demo\n\ngo 1.21\n",
        "a.go": "package a\n\nfunc join(a, b string) {\n\tprintln(a + b)\n}\n",
        "a_test.go": GO_TEST.format("a", "", 'join("a", "b")'),
    }
    run = tree.write(files).analyze(*FULL)
    assert (counts(run), run.card["mutation"]["score"], run.status("mutation")) == ({"unviable": 1}, None, ["skipped"])

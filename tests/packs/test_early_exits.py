"""A test process that exits 0 before its last test has not passed, whatever the runner says."""

import json

import pytest

from support import PYPROJECT, require

ONLY_TESTS = ("--skip", "compile,lint,secrets,sca,coverage")
PYTHON = {"pyproject.toml": PYPROJECT}
GO = {"go.mod": "module example.invalid/a\ngo 1.21\n"}
NODE_TEST = "const test = require('node:test');\n"
UNITTEST = """\
import sys, unittest
def load_tests(loader, tests, pattern): return tests
class A(unittest.TestCase):
    def test_a(self): pass
class B(A):
    @classmethod
    def setUpClass(cls): sys.exit(0)
"""
RUST = {
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n',
    "src/lib.rs": "#[test]\nfn a() {}\n",
    "tests/it.rs": "#[test]\nfn a() { std::process::exit(0) }\n#[test]\nfn b() {}\n",
}
PHPUNIT = "<?php\nclass ATest extends PHPUnit\\Framework\\TestCase {\nfunction testA() { exit(0); }\n}\n"
RSPEC = "RSpec.describe('a') do\n  it('leaves') { exit 0 }\nend\n"
MINITEST = "require 'minitest'\nclass A < Minitest::Test\n  def test_a; %s end\nend\n"
TEST_UNIT = "require 'test/unit'\nclass A < Test::Unit::TestCase\n  def test_a; exit!(0) end\nend\n"
GOOGLETEST = """\
cmake_minimum_required(VERSION 3.21)
project(a NONE)
enable_testing()
add_test(NAME cut COMMAND echo "[==========] Running 2 tests from 1 test suite.")
add_test(NAME whole COMMAND echo "[==========] Running 2 tests" "[==========] 2 tests from 1 test suite ran.")
"""


def ruby(file, text):
    return {"Gemfile": "", file: text}


def node(script, files):
    return {"package.json": json.dumps({"scripts": {"test": script}}), **files}


def go(module, body):
    return GO | {"a_test.go": f'package a\nimport ("testing"; "{module}")\n{body}\n'}


CASES = {
    "pytest": ("git", PYTHON | {"test_a.py": "import pytest\ndef test_a(): pytest.exit('bye', 0)\n"}, "test_a.py", 2),
    "collection": ("git", PYTHON | {"test_a.py": "def test_a(): pass\nraise SystemExit(0)\n"}, "test_a.py", 2),
    "unittest": ("git", PYTHON | {"test_a.py": UNITTEST}, "test_a.py", 7),
    "node": ("npm", node("node --test", {"a.test.js": f"{NODE_TEST}test(() => process.exit());"}), "a.test.js", 2),
    "tap": ("npm", node("node t.js", {"t.js": "console.log('1..2\\nok 1 a')"}), None, None),
    "go": ("go", go("syscall", "func TestA(*testing.T) { syscall.Exit(0) }"), "a_test.go", 3),
    "TestMain": (
        "go",
        go("os", 'func TestMain(m *testing.M) { m.Run(); os.Exit(0) }\nfunc TestA(t *testing.T) { t.Fatal("no") }'),
        "a_test.go",
        4,
    ),
    "phpunit": ("phpunit", {"composer.json": "{}", "tests/ATest.php": PHPUNIT}, "tests/ATest.php", 3),
    "rspec": ("rspec", ruby("spec/a_spec.rb", RSPEC), "spec/a_spec.rb", 2),
    "minitest": ("ruby", ruby("test/a_test.rb", MINITEST % "exit!(0)"), "test/a_test.rb", 3),
    "minitest-load": ("ruby", ruby("test/a_test.rb", MINITEST % "" + "exit 0\n"), "test/a_test.rb", 5),
    "test-unit": ("ruby", ruby("test/a_test.rb", TEST_UNIT), "test/a_test.rb", 3),
    "ctest": ("ctest", {"CMakeLists.txt": GOOGLETEST}, "CMakeLists.txt", 4),
    "rust": ("cargo", RUST, "tests/it.rs", None),
}


@pytest.mark.parametrize(("tool", "files", "file", "line"), CASES.values(), ids=CASES)
def test_an_early_exit_fails_where_it_happened(tree, tool, files, file, line):
    require(tool)
    run = tree.write(files).analyze(*ONLY_TESTS)
    (found,) = run.found("test.failed")
    assert (run.code, found["file"], (found["span"] or {}).get("start_line")) == (1, file, line)


def test_a_script_that_uses_no_test_runner_may_exit(tree):
    require("npm")
    run = tree.write(node("node --test", {"a.test.js": "process.exit(0);"})).analyze(*ONLY_TESTS)
    assert run.status("tests") == ["pass"]


def test_every_runner_in_a_script_must_report(tree):
    require("npm")
    files = {"a.test.js": f"{NODE_TEST}test(() => {{}});", "node_modules/.bin/jest": "#!/bin/sh\n"}
    tree.write(node("node --test a.test.js && jest", files | {"node_modules/jest/package.json": "{}"}))
    (tree.path / "node_modules/.bin/jest").chmod(0o755)
    assert "one of the test runners ended" in tree.analyze(*ONLY_TESTS).gate("tests")["reason"]


def test_a_runner_that_refuses_to_start_says_why(tree):
    tree.write(PYTHON | {"pytest.ini": "[pytest]\naddopts = --unheard-of\n", "test_a.py": "def test_a(): pass\n"})
    assert "unrecognized arguments: --unheard-of" in tree.analyze(*ONLY_TESTS).gate("tests")["reason"]

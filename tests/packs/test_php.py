import json

import pytest

from scorecard_packs.php.composer import allows
from support import require

_CLASS = (
    "<?php\nclass CalcTest extends PHPUnit\\Framework\\TestCase {{\npublic function testIt(): void {{\n{}\n}}\n}}\n"
)
_FUNCTION = "<?php\nfunction {}() {{\n    return 1;\n}}\n"


@pytest.fixture(autouse=True)
def _tools():
    require("php", "phpunit")


def project(body, composer=None):
    files = {"calc.php": _FUNCTION.format("one"), "tests/CalcTest.php": _CLASS.format(body)}
    return files | {"composer.json": json.dumps(composer or {})}


def test_the_projects_settings_apply_but_write_nothing(tree):
    config = """<phpunit bootstrap="calc.php">
      <testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites>
      <coverage cacheDirectory="cache"><include><directory>src</directory></include>
        <exclude><directory>src/old</directory></exclude><report><clover outputFile="clover.xml"/></report></coverage>
      <logging><testdoxText outputFile="log.txt"/></logging>
    </phpunit>"""
    files = {"phpunit.xml.dist": config, "src/old/a.php": _FUNCTION.format("old"), "app/b.php": _FUNCTION.format("b")}
    files["tests/fixtures/broken.php"] = "<?php if ("
    run = tree.commit(project("$x = one();\n$this->assertSame(2, $x);") | files).analyze()
    assert run.places("test.failed") == [("tests/CalcTest.php", 5)]
    assert [run.row(name)["coverage"] for name in ("one", "b")] == [1, 0]
    assert run.row("old")["basis"] == "excluded"
    assert tree.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "composer",
    [
        {"require": {"psr/log": "^3"}},
        {"require-dev": {"phpunit/phpunit": "^4.8"}},
        {"autoload": {"psr-4": {"A\\": ""}}},
    ],
)
def test_packages_that_are_not_installed(tree, composer):
    run = tree.write(project("new A\\Thing();", composer)).analyze()
    assert run.status("tests") == ["unavailable"]
    assert "composer install" in str(run.found("engine.unavailable"))


@pytest.mark.parametrize(
    ("files", "status"),
    [
        (project("") | {"tests/CalcTest.php": "<?php\n"}, "skipped"),
        (project("") | {"tests/CalcTest.php": "<?php\nclass CalcTest extends Nope {}\n"}, "fail"),
    ],
)
def test_a_run_without_results_is_no_pass(tree, files, status):
    assert tree.write(files).analyze().status("tests") == [status]


def test_both_linters(tree):
    require("phpcs")
    message = {"message": "Bad call.", "line": 3, "identifier": "call.bad"}
    report = json.dumps({"files": {"calc.php (in context of class A)": {"messages": [message]}}, "errors": []})
    files = {
        "composer.json": "{}",
        "calc.php": "<?php\n$a = TRUE;\n\n",
        "phpcs.xml": '<ruleset name="x"><rule ref="Generic.PHP.LowerCaseConstant"/></ruleset>',
        "phpstan.neon": "",
        "vendor/bin/phpstan": f"<?php if ($argv[1] == 'analyse') {{ echo '{report}'; exit(1); }}",
    }
    assert tree.write(files).analyze().places("lint.failed") == [("calc.php", 2), ("calc.php", 3)]


def test_version_constraints():
    assert all(allows(constraint, 9) for constraint in ("^9.6", "^8 || ^9", "~8.5|9.*", ">=7", "*"))
    assert not any(allows(constraint, 9) for constraint in ("^10.5 || ^11", "^8.5", ">=10"))

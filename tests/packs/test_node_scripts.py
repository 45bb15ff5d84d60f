"""How the node pack rewrites scripts and reads linters, without running them."""

import json

import pytest

from scorecard.formats.records import Diagnostic
from scorecard.pack import Missing, Nothing, Project
from scorecard_packs.node import PACK
from scorecard_packs.node.linters import read_printed
from support import require


@pytest.fixture
def project(tree, tmp_path):
    def make(scripts, files=None, **manifest):
        files = {"package.json": json.dumps({"scripts": scripts, **manifest}), **(files or {})}
        tree.write(files)
        (out := tmp_path / "out").mkdir(exist_ok=True)
        return Project(tree.path, list(files), ["a.js"], [], ["a.js"], out, {}, lambda *_: None, lambda name: name)

    return make


def line(plan):
    return plan[0].commands[0].argv[-1]


@pytest.mark.parametrize(
    ("scripts", "kept", "gone"),
    [
        (
            {"test": "standard --fix && nyc -x 'a b' mocha -u tdd -w 't/**/*.js'"},
            "mocha -u tdd 't/**/*.js'",
            "standard",
        ),
        ({"test": "node --no-warnings node_modules/jest/bin/jest.js -w 2 -u"}, "jest.js -w 2 --ci", " -u"),
        ({"test": "yarn jest --updateSnapshot -- a"}, "--coverageThreshold={}' -- a", "update"),
        ({"test": "react-scripts test --watch"}, "test --ci --watchAll=false", "--watch "),
        ({"test": "run-s -l test:*", "test:a": "npx -y ava -u", "test:a:watch": "ava -w"}, "ava --tap", "-w"),
        (
            {"test": "concurrently 'npm:unit' 'tsc -w'", "unit": "vitest --coverage.reporter lcov"},
            "vitest --run",
            "lcov",
        ),
        (
            {"test": "A=1 pnpm unit --bail", "unit": "dotenv -e .e -- node x.js"},
            "dotenv -e .e -- node x.js --bail",
            "pnpm",
        ),
        ({"test": "sh -c 'yarn; node --test --watch'", "posttest": "c8 report | codecov"}, "node --test", "codecov"),
        ({"test": "for f in t/*; do node $f 2>&1; done # all"}, "node $f 2>&1 ; done", "all"),
        ({"test": "tap --100 t/"}, "tap t/ --no-coverage", "100"),
        ({"test": "npm run lint && mocha", "lint": "node check.js"}, "mocha", "check.js"),
        ({"test": "cd web && npm test"}, "npm test", "cd web && ("),
    ],
)
def test_scripts_are_unfolded_and_made_harmless(project, scripts, kept, gone):
    subject = project(scripts)
    shell = line(PACK.tests(subject)).replace(str(subject.out), "")
    assert kept in shell and gone not in shell


@pytest.mark.parametrize("script", ["", "exit 0", "eslint . && tsc --noEmit", "npm run build"])
def test_a_script_that_runs_no_tests_is_no_suite(project, script):
    assert isinstance(PACK.tests(project({"test": script, "build": "node build.js"})), Nothing)


def test_missing_packages_name_the_projects_own_manager(project):
    declared = {"jest": "1", "typescript": "1", "eslint": "1"}
    files = {"pnpm-lock.yaml": "", "tsconfig.json": "{}", ".eslintrc.json": "{}"}
    subject = project({"test": "jest"}, files, devDependencies=declared)
    assert {plan(subject).fix for plan in (PACK.compile, PACK.tests, PACK.lint)} == {
        "Install the dependencies: pnpm install"
    }


def test_npm_stands_in_for_a_manager_that_is_absent(project):
    plan = PACK.tests(project({"test": "node --test"}, packageManager="yarn@4.0.0"))
    assert [step.commands[0].argv[0] for step in plan] == ["yarn", "npm"]


def test_vitest_in_a_browser_uses_the_projects_own_provider(project):
    declared = {"@vitest/browser": "3"}
    assert "@vitest/coverage-istanbul" in PACK.tests(project({"test": "vitest"}, dependencies=declared))[0].coverage.fix
    installed = {"node_modules/@vitest/coverage-v8/package.json": "{}"}
    assert "--coverage.provider=v8" in line(PACK.tests(project({"test": "vitest"}, installed, dependencies=declared)))


def test_linters_only_check(project):
    scripts = {"lint": "prettier -w . && oxlint --fix-dangerously && dprint fmt", "test": "xo --fix && mocha"}
    shell = line(PACK.lint(project(scripts)))
    assert "prettier . --check && oxlint --format=github && dprint check" in shell and shell.endswith("&& xo")


def test_a_fixing_script_in_another_package_is_not_started(project):
    member = {"packages/a/package.json": '{"scripts": {"lint": "eslint --fix ."}}'}
    plan = PACK.lint(project({"lint": "pnpm -r lint"}, member))
    assert isinstance(plan, Missing) and "packages/a/package.json" in plan.reason


def test_only_a_lacking_linter_is_offered(project):
    assert [install.files for install in PACK.installs(project({}))] == [{"biome.json": "{}\n"}]
    assert [install.name for install in PACK.installs(project({}, {"eslint.config.js": ""}))] == ["eslint"]
    assert PACK.installs(project({}, {"eslint.config.js": ""}, devDependencies={"eslint": "9"})) == []
    assert PACK.installs(project({"lint": "xo"})) == []


def test_printed_diagnostics():
    printed = """
/p/a.js
  3:1  error    Unexpected var  no-var
  4:1  warning  Missing semicolon  semi
  b.js:1:5
  ✖  1:5  Strings must use singlequote.  @stylistic/quotes
  /p/c.js:2:7: 'a' is never used. (no-unused-vars)
[warn] d e.js
[warn] Code style issues found in the above file. Run Prettier with --write to fix.
"""
    assert list(read_printed(printed.split("\n"), warnings=False)) == [
        Diagnostic("Unexpected var", "/p/a.js", 3, "no-var"),
        Diagnostic("Strings must use singlequote.", "b.js", 1, "@stylistic/quotes"),
        Diagnostic("'a' is never used.", "/p/c.js", 2, "no-unused-vars"),
        Diagnostic("The file is not formatted.", "d e.js", None, "prettier"),
    ]


def test_jest_measures_through_v8_where_code_cannot_be_generated(project):
    subject = project({"test": "jest"}, devDependencies={"@edge-runtime/jest-environment": "4"})
    assert "--coverageProvider=v8" in line(PACK.tests(subject))


def test_an_unbuilt_workspace_package_is_no_failed_test(tree):
    require("npm")
    core = {"name": "core", "main": "dist/index.js", "scripts": {"build": "tsc"}}
    app = {"scripts": {"test": "node --test"}, "dependencies": {"core": "*"}}
    tree.write({"core/package.json": json.dumps(core), "app/package.json": json.dumps(app)})
    tree.write({"app/a.test.js": "require('core');\n", "app/node_modules/.keep": ""})
    (tree.path / "app/node_modules/core").symlink_to(tree.path / "core")
    gate = tree.analyze("--skip", "compile,lint", cwd="app").gate("tests")
    assert (gate["status"], gate["reason"]) == ("unavailable", "the workspace package core is not built")

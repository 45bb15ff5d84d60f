"""The node pack, with the real runners, compilers and linters."""

import json
import os

import pytest

from npm_packages import node_modules
from support import braces_function, require

FAILS = "const sum = 1 + 1;\n  assert.equal(sum, 3);"
TS_SOURCE = """\
interface Shape { sides: number }
enum Kind { Round, Square }

export function partly(shape: Shape): Kind {
    type Local = string;
    const é: Local = '🙂';
    if (shape.sides > 0) {
        return Kind.Square;
    }
    return Kind.Round;
}
export const curried = (a: number) =>
    (b: number) => a + b;
export function never(): number { return 1; }
/* istanbul ignore next */
export function excused(): number {
    return 2;
}
"""
TS_COVERAGE = {"partly": 0.75, "curried": 1, "<anonymous>": 0, "never": 0, "excused": "excluded", "unloaded": 0}


@pytest.fixture
def project(tree):
    require("node", "npm")

    def make(scripts, files, **manifest):
        tree.commit(
            {"package.json": json.dumps({"scripts": scripts, **manifest}), ".gitignore": "node_modules\ndist\n"}
        )
        (tree.path / "node_modules").symlink_to(node_modules())
        return tree.commit(files)

    return make


def typescript_files(imports, test="test"):
    return {
        "src/shapes.ts": TS_SOURCE,
        "src/other.ts": "export function unloaded() {\n  return 1;\n}\n",
        "test/shapes.test.ts": f"{imports}\nimport assert from 'node:assert';\n"
        "import { partly, curried } from '../src/shapes';\n"
        f"{test}('passes', () => {{ partly({{ sides: 4 }}); curried(1); }});\n"
        f"{test}.skip('waits', () => {{}});\n"
        f"{test}('adds', () => {{\n  {FAILS}\n}});\n",
    }


def coverage(run):
    return {
        name: run.row(name)["coverage"] if run.row(name)["basis"] == "measured" else run.row(name)["basis"]
        for name in run.names
    }


def assert_one_failure(run, tree):
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 1, "skipped": 1}
    assert run.places("test.failed") == [("test/shapes.test.ts", 8)]
    assert [(found["symbol"], found["message"].endswith("2 == 3")) for found in run.found("test.")] == [("adds", True)]
    assert tree.git("status", "--porcelain") == ""


def test_vitest_with_no_coverage_package(project):
    settings = {"include": ["lib/**"], "exclude": ["src/*.{gen,stub}.ts"], "thresholds": {"lines": 100}}
    options = {"coverage": settings, "environment": "happy-dom", "server": {"deps": {"inline": True}}}
    config = f"export default {json.dumps({'test': options})};\n"
    files = {"vitest.config.mjs": config, "src/a.stub.ts": "export function omitted() {\n  return 1;\n}\n"}
    tree = project({"test": "vitest watch --coverage -u"}, typescript_files("import { test } from 'vitest';") | files)
    run = tree.analyze()
    assert coverage(run) == TS_COVERAGE | {"omitted": "excluded"}
    assert_one_failure(run, tree)


def test_node_test_through_tsx(project):
    tree = project({"test": "c8 --100 tsx --test test/*.ts"}, typescript_files("import test from 'node:test';"))
    run = tree.analyze()
    assert coverage(run) == TS_COVERAGE
    assert_one_failure(run, tree)


def test_mocha_behind_nyc_and_its_loader(project):
    scripts = {"pretest": "npm ci", "test": "npm run -s unit -- test/*.ts", "unit": "nyc --reporter html mocha -R dot"}
    tree = project(scripts, typescript_files("", "it"), nyc={"require": "tsx/cjs", "exclude": ["src/other.ts"]})
    run = tree.analyze()
    assert coverage(run) == TS_COVERAGE | {"unloaded": "excluded"}
    assert_one_failure(run, tree)


def test_jest_ignores_thresholds_and_include_lists_and_writes_no_snapshot(project):
    settings = {
        "collectCoverageFrom": ["lib/**", "!src/omitted.js"],
        "coveragePathIgnorePatterns": ["<rootDir>/src/ignored"],
        "coverageThreshold": {"global": {"lines": 100}},
    }
    files = {f"src/{name}.js": braces_function(f"function {name}(x)", 2) for name in ("omitted", "ignored", "unloaded")}
    files["src/a.js"] = braces_function("exports.tested = function (x)", 2)
    files["a.test.js"] = "test('all', () => { [0, 1].map(require('./src/a').tested); });\n"
    tree = project({"test": "cross-env A='b c' jest --watchAll -u --coverage"}, files, jest=settings)
    run = tree.analyze()
    assert (run.code, coverage(run)) == (0, {"tested": 1, "unloaded": 0, "omitted": "excluded", "ignored": "excluded"})
    tree.commit({"b.test.js": "\ntest('new', () => expect(1).toMatchSnapshot());\n", "c.test.js": "require('./no');\n"})
    run = tree.analyze()
    assert [finding["file"] for finding in run.found("test.failed")] == ["b.test.js", "c.test.js"]
    assert tree.git("status", "--porcelain") == ""


def test_a_build_is_measured_only_through_a_current_source_map(project):
    def tsconfig(**options):
        options |= {"outDir": "dist", "types": [], "lib": ["es5"], "skipLibCheck": True}
        return {"tsconfig.json": json.dumps({"compilerOptions": options, "include": ["src"]})}

    files = typescript_files("") | {
        "test/run.js": "const s = require('../dist/shapes');\ns.partly({ sides: 4 });s.curried(1);"
    }
    tree = project({"pretest": "tsc", "test": "node test/run.js"}, files | tsconfig(sourceMap=True))
    assert coverage(tree.analyze("--skip", "compile")) == TS_COVERAGE

    tree.write({"package.json": '{"scripts": {"test": "node test/run.js"}}'})
    os.utime(tree.path / "dist/shapes.js", (1, 1))
    stale = tree.analyze("--skip", "compile")
    (tree.path / "dist/shapes.js.map").unlink()
    for run in (stale, tree.analyze("--skip", "compile")):
        assert set(coverage(run).values()) == {"missing"}
        assert "source map" in run.found("coverage.missing")[0]["message"]


def test_other_runners_are_read_as_tap(project):
    tap = (
        "console.log('ok 1 one\\nnot ok 2 two\\n  ---\\n  at: ' + __filename + ':1:1\\nok 3 x # SKIP');process.exit(1)"
    )
    run = project({"test": "node test/all.js"}, {"test/all.js": tap, "a.js": "1;\n"}).analyze()
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 1, "skipped": 1}
    assert run.places("test.failed") == [("test/all.js", 1)]


@pytest.mark.parametrize(
    ("script", "test", "status"),
    [
        ('echo "Error: no test specified" && exit 1', "", "skipped"),
        ("mocha nothing/", "", "skipped"),
        ("mocha", "it.skip('waits');", "skipped"),
        ("mocha", "it('leaves', () => process.exit(0));", "unavailable"),
        ("node --test", "require('left-pad');", "unavailable"),
        ("node --test", "require('./typo');", "fail"),
    ],
)
def test_no_test_run_is_never_a_pass(project, script, test, status):
    tree = project({"test": script}, {"test/a.js": test, "a.js": "1;\n"}, dependencies={"left-pad": "1"})
    run = tree.analyze("--skip", "compile,lint")
    assert run.status("tests") == [status]
    assert ("npm install" in run.out) == ("left-pad" in test)


def test_syntax_that_needs_a_bundler_is_not_an_error(project):
    files = {
        "jsx.js": "export const A = () => <a />;\n",
        "flow.js": "// @flow\nconst a: number = 1;\n",
        "decorated.js": "@sealed\nclass A {}\n",
        "bin.js": "\ufeff#!/usr/bin/env node\r\nreturn;\r\n",
        "module.js": "import a from 'a';\nawait a;\n",
        "bad.cjs": "\nimport a from 'a';\n",
        "esm/package.json": '{"type": "module"}',
        "esm/bad.js": "\n\nreturn;\n",
    }
    run = project({}, files).analyze("--pack", "node")
    assert run.places("compile.") == [("bad.cjs", 2), ("esm/bad.js", 3)]


def test_types_are_checked_across_references_and_nothing_is_written(project):
    options = {"composite": True, "outDir": "out", "types": [], "lib": ["es5"], "skipLibCheck": True}
    tree = project(
        {},
        {
            "tsconfig.json": '\ufeff{ // solution\n"files": [], "references": [{"path": "./app"},]}',
            "app/tsconfig.json": json.dumps({"compilerOptions": options, "references": [{"path": "../core"}]}),
            "app/a.ts": "import { n } from '../core/b';\nexport const s: string = n;\n",
            "core/tsconfig.json": json.dumps({"compilerOptions": options}),
            "core/b.ts": "export const n = 1;\n\nexport const t: boolean = 2;\n",
        },
    )
    assert tree.analyze().places("compile.error") == [("app/a.ts", 2), ("core/b.ts", 3)]
    tree.commit({"tsconfig.json": json.dumps({"compilerOptions": options, "include": ["core"]})})
    assert [finding["evidence"]["code"] for finding in tree.analyze().found("compile.error")] == ["TS2322"]
    assert tree.git("status", "--porcelain") == ""


def test_lint_is_located_never_fixes_and_is_no_test_failure(project):
    files = {
        "eslint.config.js": "module.exports = [{ rules: { 'no-var': 'error', semi: 'warn' } }];\n",
        "a.js": "'use strict'\n{ var a = 1; }\n",
        "test/a.js": "it('passes', () => {});\n",
        ".eslintcache": "kept",
    }
    tree = project({"lint": "eslint --fix --cache .", "test": "npm run lint && mocha"}, files)
    run = tree.analyze()
    assert (run.status("tests", "lint"), run.places("lint.")) == (["pass", "fail"], [("a.js", 2)])
    assert run.found("lint.")[0]["evidence"]["code"] == "no-var"
    assert tree.git("status", "--porcelain") == ""


def test_biome_runs_where_it_is_configured(project):
    run = project({}, {"biome.json": "{}", "a b.js": "\ndebugger;\n"}).analyze()
    assert run.places("lint.") == [("a b.js", 2)]
    assert run.found("lint.")[0]["evidence"]["code"] == "lint/suspicious/noDebugger"


def test_a_loaders_map_of_built_code_does_not_make_its_source_unloaded(project):
    source = "export function f() {\n  return 1;\n}\n"
    test = "import { test } from 'vitest';\nimport { f } from '../dist/a.js';\ntest('f', () => { f(); });\n"
    run = project({"test": "vitest"}, {"src/a.js": source, "dist/a.js": source, "test/a.test.js": test}).analyze()
    assert (run.status("tests"), coverage(run)) == (["pass"], {"f": "missing"})

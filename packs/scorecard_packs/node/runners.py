"""Makes each test runner in a script run once, change nothing, and write its results and coverage to one folder."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from scorecard.pack import Missing
from scorecard_packs.node.linters import checks_only
from scorecard_packs.node.package import TYPESCRIPT_FILES, Package, table
from scorecard_packs.node.shell import COVERAGE_WRAPPERS, Call, option_values

_CHORES = {"", ":", "true", "exit", "echo", "printf", "cd", "export", "set", "rm", "rimraf", "mkdir", "cp", "del"}
_BUILDERS = {"tsc", "vue-tsc", "tsup", "tsdown", "rollup", "esbuild", "babel", "swc", "webpack", "vite", "unbuild"}
_TYPE_TESTS = {"tsd", "tstyche", "attw", "dtslint"}
_UPLOADERS = {"codecov", "coveralls"}
_JEST_WRAPPERS = {"react-scripts", "craco", "react-app-rewired"}
_STOP_EARLY = {"jest": "--bail=1", "vitest": "--bail=1", "mocha": "--bail", "_mocha": "--bail"}
_PACKAGES = {"_mocha": "mocha"}
_WITHOUT_EVAL = "@edge-runtime/jest-environment"
_AWAY_FROM_NODE = ("@vitest/browser", "@cloudflare/vitest-pool-workers")


@dataclass
class Runners:
    package: Package
    found: list[str] = field(default_factory=list)
    """The programs that run tests."""
    reports: int = 0
    """How many of them write a report of their results."""
    omitted: list[str] = field(default_factory=list)
    """Globs that the command line leaves out of coverage."""
    missing: Missing | None = None
    no_coverage: Missing | None = None
    sees_every_load: bool = True
    """False when the project's include list limits the report."""

    @property
    def _out(self) -> Path:
        return self.package.project.out

    @property
    def _measuring(self) -> bool:
        return bool(self.package.project.scored)

    def edit(self, call: Call, scripts: Sequence[str]) -> Call | None:
        if "lint" in scripts or checks_only(call) or call.name in COVERAGE_WRAPPERS | _UPLOADERS:
            return None  # the other gates do this work
        if call.name in _CHORES | _BUILDERS:
            return call.without("-w|--watch") if call.name in _BUILDERS else call
        if reporting := self._with_report(call):
            self.reports += 1
            self.found.append(call.name)
            return self._stopping_early(reporting)
        if any(map(self._prepares, scripts)):
            return call
        self.found.append(call.name)
        return call if call.name in _TYPE_TESTS else self._under_v8(_plain(call, self.package))

    def _stopping_early(self, call: Call) -> Call:
        wanted = self.package.project.fail_fast and not any("bail" in word for word in call.args)
        return call.adding(_STOP_EARLY[call.name]) if wanted and call.name in _STOP_EARLY else call

    def _prepares(self, script: str) -> bool:
        hook = re.fullmatch("(?:pre|post)(.+)", script)
        return script.startswith(("build", "compile", "clean")) or bool(hook and hook[1] in self.package.scripts)

    def _with_report(self, call: Call) -> Call | None:
        if call.name in ("node", "tsx") and "--test" in call.args:
            return self._node_test(call)
        if call.name == "jest" or (call.name in _JEST_WRAPPERS and "test" in call.args):
            edit = self._jest
        elif call.name in ("mocha", "_mocha", "ts-mocha"):
            edit = self._mocha
        elif call.name == "vitest":
            edit = self._vitest
        else:
            return None
        self.missing = self.missing or self.package.lacks(call.name, _PACKAGES.get(call.name, call.name))
        return edit(call)

    def _results(self, extension: str) -> Path:
        return self._out / f"results-{len(self.found)}.{extension}"

    def _jest(self, call: Call) -> Call:
        call = call.without(
            "-u|-o|--onlyChanged|--watch|--watchAll|--ci|--json|--(no-)?coverage|--collect-?[cC]overage",
            "--outputFile|--reporters|--coverage-?([dD]irectory|[rR]eporters|[tT]hreshold)",
        ).adding("--ci", "--watchAll=false", "--json", f"--outputFile={self._results('json')}")
        call = call.adding("--testLocationInResults", "--reporters=default", f"--coverage={self._measuring}".lower())
        if not self._measuring:
            return call
        if _WITHOUT_EVAL in self.package.dependencies:  # Babel's counters call `new Function`
            call = call.without("", "--coverage-?[pP]rovider").adding("--coverageProvider=v8")
        return call.adding(
            f"--reporters={self.package.helper('jest-scope.cjs')}",
            f"--coverageDirectory={self._out / f'istanbul-{len(self.found)}'}",
            "--coverageReporters=json",
            "--coverageThreshold={}",
        )

    def _vitest(self, call: Call) -> Call:
        self.omitted += call.values("--coverage.exclude")
        call = call.without(
            r"watch|dev|-w|--watch|--run|-u|--update|--ui|--open|--(no-)?coverage(\.(enabled|all|thresholds\.100))?",
            r"--reporter|--outputFile(\..*)?|--coverage\.(?!(enabled|all|thresholds\.100)$).*",
        ).adding("--run", "--reporter=default", "--reporter=json", f"--outputFile={self._results('json')}")
        if any(name.startswith(_AWAY_FROM_NODE) for name in self.package.dependencies):
            return self._vitest_away_from_node(call)
        if not self._measuring:
            return call.adding("--coverage.enabled=false")
        return call.setting(SC_OUT=str(self._out)).adding(
            "--coverage.enabled",
            "--coverage.provider=custom",
            f"--coverage.customProviderModule={self.package.helper('vitest-coverage.mjs')}",
        )

    def _vitest_away_from_node(self, call: Call) -> Call:
        """Node's inspector does not reach a browser, so only the project's own provider can measure there."""
        provider = next((name for name in ("istanbul", "v8") if self.package.installed(f"@vitest/coverage-{name}")), "")
        if not (provider and self._measuring):
            self.no_coverage = self.package.undeclared("@vitest/coverage-istanbul")
            return call.adding("--coverage.enabled=false")
        self.sees_every_load = False
        limits = [f"thresholds.{kind}=0" for kind in ("lines", "functions", "branches", "statements")]
        folder = f"reportsDirectory={self._out / f'istanbul-{len(self.found)}'}"
        options = ["enabled", f"provider={provider}", "reporter=json", "reportOnFailure", folder, *limits]
        return call.adding(*(f"--coverage.{option}" for option in [*options, "thresholds.autoUpdate=false"]))

    def _mocha(self, call: Call) -> Call:
        call = call.without("-w|--watch", "-R|--reporter|-O|--reporter-options?")
        call = call.adding("--no-watch", "--reporter", str(self.package.helper("mocha-results.cjs")))
        return self._under_v8(call.setting(SC_RESULTS=str(self._results("jsonl"))))

    def _node_test(self, call: Call) -> Call:
        self.omitted += call.values("--test-coverage-exclude")
        call = call.without("--watch|--experimental-test-coverage", "--test-reporter.*|--test-coverage-.*")
        options = [
            f"--require={self.package.helper('node-exit.cjs')}",
            *("--test-reporter=spec", "--test-reporter-destination=stdout"),
            f"--test-reporter={self.package.helper('node-results.mjs')}",
            f"--test-reporter-destination={self._results('jsonl')}",
        ]
        if any(name.endswith(TYPESCRIPT_FILES) for name in self.package.project.tests):
            options.append("--enable-source-maps")  # so that a failure is located in the source
        return self._under_v8(call.adding(*options, at=call.args.index("--test") + 1))

    def _under_v8(self, call: Call) -> Call:
        self.omitted += option_values(call.coverage_args, "-x", "--exclude")
        if preloads := self._nyc_preloads(call):
            options = " ".join(f"--require {name}" for name in preloads)
            call = replace(call, prefix=[*call.prefix, "env", f'NODE_OPTIONS="$NODE_OPTIONS "{shlex.quote(options)}'])
        if not self._measuring:
            return call
        # Code from the compile cache has no block counters.
        return call.setting(NODE_V8_COVERAGE=str(self._out / "v8"), NODE_DISABLE_COMPILE_CACHE="1")

    def _nyc_preloads(self, call: Call) -> list[str]:
        """nyc is left out, but the tests may depend on the loaders that it would have required."""
        if not any(word.endswith("nyc") for word in call.coverage_args):
            return []
        configured = [name for rc in tool_settings(self.package, "nyc") for name in strings(rc.get("require"))]
        return [*configured, *option_values(call.coverage_args, "-i", "--require")]


def _plain(call: Call, package: Package) -> Call:
    """Any other runner: no watching and no thresholds, and TAP where it is on offer."""
    call = call.without("--watch|--coverage|--check-coverage|--100")
    if call.name == "ava":
        return call.without("-w|-u|-t|--tap|-v|--verbose").adding("--tap")
    if call.name == "tap":  # it fails on anything short of full coverage
        modern = package.installed("tap/dist/esm")
        return call.adding(*(["--disable-coverage", "--allow-empty-coverage"] if modern else ["--no-coverage"]))
    return call


def tool_settings(package: Package, tool: str) -> list[dict[str, object]]:
    """The JSON settings of c8 or nyc. Their extensionless files may also hold YAML, which is passed over."""
    project = package.project
    names = [name for name in (f".{tool}rc", f".{tool}rc.json") if project.text(name).lstrip().startswith("{")]
    return [table(package.manifest, tool), *map(project.json, names)]


def strings(value: object) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]

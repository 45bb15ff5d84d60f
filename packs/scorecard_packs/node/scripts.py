"""Unfolds a package.json script, and the scripts that it calls, into one shell line that is safe to run."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace

from scorecard.pack import Missing
from scorecard_packs.node.package import Package, table
from scorecard_packs.node.shell import Call, pieces, unquote

Edit = Callable[[Call, Sequence[str]], Call | None]
"""Given a call and the names of the scripts that led to it: what to run in its place, if anything."""

_MANAGERS = {"npm", "pnpm", "yarn", "bun"}
_PROGRAMS = {*_MANAGERS, "node", "npx", "jest", "vitest", "mocha", "_mocha", "tsc", "eslint"}
_SEQUENCERS = {"npm-run-all", "npm-run-all2", "run-s", "run-p"}
_INSTALLS = {"install", "i", "ci", "add", "update", "upgrade", "link", "prune", "dedupe", "audit"}
_QUIET = "-s|--silent|-q|--quiet|--if-present"
_ELSEWHERE = re.compile(r"-[rwFC]|-ws|--(recursive|workspaces?|filter|prefix|dir|cwd)(=.*)?|workspaces?")
_EDITS_FILES = r"--fix|--write|--apply(-unsafe)?|--unsafe|--update-?[sS]napshots?|--test-update-snapshots"


class Unfolder:
    def __init__(self, package: Package, edit: Edit) -> None:
        self._package = package
        self._edit = edit
        self._moved = False
        self._coverage_args: Sequence[str] = ()
        self.unsafe: Missing | None = None
        """Set when the line would start a script that edits files and cannot be rewritten."""

    def script(self, name: str, args: Sequence[str] = (), callers: Sequence[str] = ()) -> str:
        """With its `pre` and `post` scripts."""
        scripts, parts = self._package.scripts, []
        for stage in (f"pre{name}", name, f"post{name}"):
            if scripts.get(stage, "").strip():
                moved = self._moved
                line = self.line(" ".join([scripts[stage], *(args if stage == name else ())]), [*callers, stage])
                parts.append(f"( export npm_lifecycle_event={shlex.quote(stage)}; {line} )")
                self._moved = moved
        return f"( {' && '.join(parts)} )" if len(parts) > 1 else "".join(parts) or ":"

    def line(self, line: str, callers: Sequence[str]) -> str:
        parts = pieces(line, self._is_program)
        return " ".join(part if isinstance(part, str) else self._call(part, callers) for part in parts).strip()

    def _is_program(self, name: str) -> bool:
        package = self._package
        return name in {*_PROGRAMS, *package.dependencies} or bool(package.local_program(name))

    def _call(self, call: Call, callers: Sequence[str]) -> str:
        self._moved = self._moved or call.name in ("cd", "pushd")  # scripts there are another package's
        if _installs(call):
            return ":"
        outer = self._coverage_args  # as in `c8 npm run unit`
        self._coverage_args = [*outer, *call.coverage_args]
        call, inner = replace(call, coverage_args=self._coverage_args), self._inner_line(call, callers)
        self._coverage_args = outer
        if inner is not None:
            return " ".join([*call.prefix, "sh -c", shlex.quote(inner)]) if call.prefix else f"( {inner} )"
        self._check_other_packages(call)
        edited = self._edit(call.without(_EDITS_FILES, "--fix-type"), callers)
        return str(edited) if edited else ":"

    def _inner_line(self, call: Call, callers: Sequence[str]) -> str | None:
        """What a call amounts to, if it only starts other scripts or commands."""
        if call.name in ("sh", "bash") and len(call.args) == 2 and call.args[0] == "-c":
            return f"{call.name} -c {shlex.quote(self.line(unquote(call.args[1]), callers))}"
        if call.name in _SEQUENCERS or call.name == "concurrently":
            lines = self._listed_lines(call)
            return self.line(" && ".join(lines), callers) if lines else None
        if call.name in _MANAGERS or (call.name == "node" and call.values("--run")):
            return self._managed(call, callers)
        return None

    def _managed(self, call: Call, callers: Sequence[str]) -> str | None:
        words = _less_quiet_flags(call)
        explicit = words[:1] in (["run"], ["run-script"], ["--run"])
        name, *args = words[explicit:] or [""]
        name = {"t": "test"}.get(name, unquote(name))
        if self._moved or _runs_elsewhere(call) or name in callers or (call.name, explicit) == ("bun", False):
            return None
        args = _passed_on(call.name, args)
        if name in self._package.scripts:
            return self.script(name, args, callers)
        is_program = call.name in ("pnpm", "yarn") and self._is_program(name)
        return self.line(" ".join([name, *args]), callers) if is_program else None

    def _listed_lines(self, call: Call) -> list[str]:
        """The commands of npm-run-all or concurrently. Those that start a server must stay side by side."""
        if {"-r", "--race", "-k", "--kill-others"}.intersection(call.args):
            return []
        lines = []
        for item in map(unquote, call.without("-.*", "-[nc]|--names|--prefix-colors|--max-parallel").args):
            manager, _, script = item.partition(":")
            if call.name in _SEQUENCERS or manager in _MANAGERS:
                pattern, _, args = (item if call.name in _SEQUENCERS else script).partition(" ")
                lines += [f"npm run {shlex.quote(name)} {args}" for name in self._scripts_matching(pattern)]
            else:
                lines.append(f"( {item} )")
        return lines

    def _scripts_matching(self, pattern: str) -> list[str]:
        regex = re.escape(pattern).replace(r"\*\*", ".*").replace(r"\*", "[^:]*")
        return [name for name in self._package.scripts if re.fullmatch(regex, name)]

    def _check_other_packages(self, call: Call) -> None:
        if call.name not in {*_MANAGERS, *_SEQUENCERS, "turbo", "lerna", "nx"}:
            return
        project = self._package.project
        for manifest in ["package.json", *project.matching("*/package.json")]:
            if re.search(_EDITS_FILES, project.text(manifest)):
                scripts = table(project.json(manifest), "scripts")
                if any(re.search(_EDITS_FILES, str(scripts.get(unquote(arg)))) for arg in call.args):
                    reason = f"`{replace(call, prefix=())}` would start a script in {manifest} that edits files"
                    self.unsafe = Missing(reason, "Name a command that only checks, under [commands] in analyzer.toml.")


def _installs(call: Call) -> bool:
    if call.name not in {*_MANAGERS, "playwright"}:
        return False
    return call.args[0] in _INSTALLS if call.args else call.name == "yarn"


def _passed_on(manager: str, args: list[str]) -> list[str]:
    """npm keeps the options before `--` for itself; the others pass on everything."""
    dashes = args.index("--") if "--" in args else len(args)
    if manager == "npm" or dashes == 0:
        return [*(arg for arg in args[:dashes] if not arg.startswith("-")), *args[dashes + 1 :]]
    return args


def _own_args(call: Call) -> Sequence[str]:
    return call.args[: call.args.index("--")] if "--" in call.args else call.args


def _less_quiet_flags(call: Call) -> list[str]:
    own = _own_args(call)
    return [*replace(call, args=own).without(_QUIET).args, *call.args[len(own) :]]


def _runs_elsewhere(call: Call) -> bool:
    return any(map(_ELSEWHERE.fullmatch, _own_args(call)))

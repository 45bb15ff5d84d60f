"""The plugin API. A pack describes the steps for one ecosystem; the core runs them."""

import pkgutil
import re
import shlex
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
import pluggy

from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts, Import
from scorecard.formats.records import Diagnostic, FileCoverage, TestResult
from scorecard.text import decode

if TYPE_CHECKING:
    from scorecard.formats.mutants.reported import Reported

hookimpl = pluggy.HookimplMarker("scorecard")
"""Marks a plugin's `scorecard_packs() -> Iterable[Pack]`."""

_SAMPLE = re.compile(
    r"(^|/)(_*fixtures?_*|_files|test[-_]?data|data|samples|resources|stubs|snapshots)/", re.IGNORECASE
)


def _no_folder(name: str, key: str | None) -> Path:
    raise NotImplementedError


@dataclass(frozen=True)
class Folder:
    """A folder's files. File names are relative to `root`, with `/`."""

    root: Path
    files: Sequence[str]
    """Every file that git would commit, outside dependency and build folders."""

    def has(self, *names: str) -> bool:
        """Whether any of these exists, even if git ignores it."""
        return any((self.root / name).exists() for name in names)

    def matching(self, *patterns: str) -> list[str]:
        """The files whose whole path matches a pattern. `*` crosses folders."""
        return [file for file in self.files if any(fnmatchcase(file, pattern) for pattern in patterns)]

    def text(self, name: str) -> str:
        """A file's text, or "" if there is no such file."""
        path = self.root / name
        return decode(path.read_bytes()) if path.is_file() else ""

    def json(self, name: str) -> dict[str, Any]:
        return self._table(name, lambda text: msgspec.json.decode(text or "{}", type=dict[str, Any]))

    def toml(self, name: str) -> dict[str, Any]:
        return self._table(name, tomllib.loads)

    def _table(self, name: str, parse: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
        try:
            return parse(self.text(name))
        except (msgspec.DecodeError, tomllib.TOMLDecodeError) as error:
            raise ScorecardError(f"{name} cannot be read: {error}. Correct the file.") from error


@dataclass(frozen=True)
class Project(Folder):
    """The analysed folder as a pack sees it."""

    sources: Sequence[str]
    """The shipped code in the pack's languages."""
    tests: Sequence[str]
    """The test code in the pack's languages."""
    scored: Sequence[str]
    """The sources whose coverage is wanted: those in scope, and none when coverage is turned off."""
    out: Path
    """An empty private folder for this stage's reports and helper files. It is removed after the run.
    Copy or link helper scripts here: in the tools container, commands see only this folder and the repository."""
    env: Mapping[str, str]
    """The environment that commands start with."""
    ask: Callable[..., str | None]
    """`ask(*argv)` runs a quick, harmless query in `root` and returns its output, or None if it fails.
    Answers are remembered, and shared with `Tool.probe`."""
    which: Callable[[str], str | None]
    """The path of a program on the PATH that commands start with."""
    remember: Callable[[str, object], None] = lambda name, value: None
    """Keeps a value for later runs, as a JSON file in `.sc/`. Key it on content, and put no source text in it."""
    recall: Callable[[str, Any], Any] = lambda name, kind: None
    """`recall(name, type)` is what was remembered, or None."""
    kept_folder: Callable[[str, str | None], Path] = _no_folder
    """`kept_folder(name, key)` is a build folder that all stages share, and that later runs get again as it was left.
    It starts empty when `key` changes. With a key of None it lasts for this run only."""
    fail_fast: bool = False
    """A mutant is being tried, so the tests may stop at their first failure."""
    workers: int = 0
    """How many mutants a `Mutator` may try at once. 0 leaves it to the tool."""
    mutated: str | None = None
    """The file that holds that mutant. Its own tests may run first."""
    original: Path | None = None
    """The folder that `root` is a scratch copy of."""

    @property
    def test_code(self) -> list[str]:
        """`tests` without their sample inputs, which may be broken on purpose."""
        return [file for file in self.tests if not _SAMPLE.search(file)]

    def to_install(self, *tools: "Tool") -> list["Install"]:
        """Those that do not work. Each one's `install` must be a plain command."""
        return [Install(tool.name, shlex.split(tool.install)) for tool in tools if self.ask(*tool.probe) is None]


@dataclass(frozen=True)
class Missing:
    """Why a check that should run cannot."""

    reason: str
    fix: str
    """What to do about it, such as the install command."""


@dataclass(frozen=True)
class MissingTool(Missing):
    """A program that the machine lacks, which the tools container may have."""


@dataclass(frozen=True)
class Nothing:
    """Why there is nothing to check, such as "no test suite"."""

    reason: str


@dataclass(frozen=True)
class Tool:
    name: str
    probe: Sequence[str]
    """Exits 0 if the tool works, and prints its version."""
    install: str
    """The command that installs it."""

    @property
    def missing(self) -> MissingTool:
        return MissingTool(f"{self.name} is not installed", f"Install it: {self.install}")


@dataclass(frozen=True)
class Install:
    """How `sc init --tools` adds a linter or a coverage tool, once the user has agreed."""

    name: str
    argv: Sequence[str]
    """Runs on the host, in the project's root."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Settings that the tool needs, by file name. A file that exists is left alone."""


@dataclass(frozen=True)
class Output:
    """What a finished command left. Its streams are spooled to files, because they can be huge."""

    exit_code: int
    stdout: Path
    stderr: Path

    def lines(self) -> Iterable[str]:
        """The lines of stdout, then those of stderr."""
        for stream in (self.stdout, self.stderr):
            with stream.open(encoding="utf-8", errors="replace") as text:
                yield from (line.rstrip("\n") for line in text)


@dataclass(frozen=True)
class Reading:
    """What a command's output says."""

    diagnostics: Sequence[Diagnostic] = ()
    """Problems to fix. From a test command they mean that the tests did not compile."""
    tests: Sequence[TestResult] = ()
    coverage: Sequence[FileCoverage] = ()
    instead: Missing | Nothing | None = None
    """Set when the output shows that the check did not take place, whatever the exit code."""
    passed: bool = False
    """Set when the exit code speaks of something other than this check, so that only what was read counts."""


Reader = Callable[[Output], Reading]


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    read: Reader = lambda _: Reading()
    """May raise `ReportError` or `FileNotFoundError` when the report is damaged or absent."""
    found: Sequence[int] = (1,)
    """The exit codes that mean "ran, and found problems". Any other but 0 is a crash, unless problems were read."""
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: str = "."
    """Relative to the project's root. Relative paths in the command's reading are taken from here."""
    files: Sequence[str] | None = None
    """Appended to `argv`, over as many runs as it takes. With an empty list the command does not run."""
    files_per_run: int = 500
    prepares: bool = False
    """The commands after it cannot run if it fails."""
    by_hand: str | None = None
    """What a person would type to the same effect, where `argv` is too long to show in advice."""


Later = Callable[[], Sequence[Command] | Missing | Nothing]
"""Stands in for commands that depend on what earlier ones leave. It is called when its turn comes."""


def argument_file(path: Path, arguments: Iterable[str]) -> str:
    """Writes a list that may be too long for a command line, and returns the `@file` that javac and GCC take."""
    quoted = (argument.replace("\\", "\\\\").replace('"', '\\"') for argument in arguments)
    path.write_text("".join(f'"{argument}"\n' for argument in quoted), "utf-8", "surrogateescape")
    return f"@{path}"


@dataclass(frozen=True)
class Step:
    """One way to carry out a stage."""

    tools: Sequence[Tool]
    commands: Sequence[Command | Later]
    """Run in order."""
    beside: Sequence[Command] = ()
    """Run while `commands` do, to prepare for `collect`."""
    collect: Sequence[Command | Later] = ()
    """Run last, even after failed tests, to produce coverage. Their failure only makes coverage unavailable."""
    coverage: Callable[[], Sequence[FileCoverage]] | Missing | None = None
    """Reads the coverage once every command has ended; or why this test step cannot measure any."""
    build_folder: str | None = None
    """Steps that name the same folder run one after another. All others run side by side."""


Plan = Sequence[Step] | Missing | Nothing
"""Steps are alternatives, best first: the first whose tools all work is run."""


Answer = TypeVar("Answer", covariant=True)

Lines = Mapping[str, Sequence[range]]
"""The lines to mutate, by file. The ranges are in order and do not overlap."""


@dataclass(frozen=True)
class Job(Generic[Answer]):
    command: Command
    """Its `found` are the exit codes, besides 0, after which there is an answer. Its own `read` is not used."""
    read: Callable[[Output], Answer]
    """May raise `ReportError` or `FileNotFoundError`. It is also called if the time runs out."""


@dataclass(frozen=True)
class Mutator:
    """An outside mutation tool. Both functions get a scratch copy, which they may change, and the same `out`."""

    name: str
    version: str
    count: Callable[[Project, Lines], Sequence[Job[int]]]
    """How many mutants `run` would try. It comes first."""
    run: Callable[[Project, Lines], Sequence[Job[Sequence["Reported"]]]]
    """Mutants on other lines are dropped afterwards."""
    whole_files: bool = False
    """It cannot be limited to lines, so each file goes to one shard."""
    may_miss_the_copy: bool = False
    """Nothing in the tool checks that the tests load the code that it changed."""


@dataclass(frozen=True)
class Members:
    """What a project's manifest says of the projects below it."""

    declared: Sequence[str] = ()
    """Globs for their folders; `!` takes one back."""
    builds: Callable[[str], bool] = lambda folder: False
    """Whether its own tool builds and tests the project in that folder, which then stays part of it."""
    delegated: Sequence[str] = ()
    """Its stages (`tests`, `lint`) that only call the members' own, and so are not run as well."""
    checks_them: bool = False
    """It has tests or a linter to run even if it has no code."""


def _no_plan(_: Project) -> Plan:
    return Nothing("this pack has no such step")


@dataclass(frozen=True)
class Unresolved:
    """An import that the project's manifest does not account for. `scorecard.resolving` words the usual ones."""

    name: str
    """What is lacking. Each name is reported once a file."""
    message: str
    fix: str
    exists: bool = False
    """It is installed or locked, so it is undeclared rather than made up."""
    manifest: str | None = None
    doubt: Missing | None = None
    """Set if a declared package that is not there to be asked may provide it, under quite another name."""


Resolution = Unresolved | Missing | Nothing | None
"""None if the import is sound, `Missing` if there is no telling, and `Nothing` if its file has no manifest."""
Resolve = Callable[[FileFacts, Import], Resolution]
Locate = Callable[[FileFacts, Import], Iterable[str]]
"""The project's own files that an import loads, or the folders where a package is a folder."""


def deferred(name: str) -> Callable[..., Any]:
    """Stands for the callable `module:name`, and imports it only when it is called. Every run loads every pack."""
    return lambda *args: pkgutil.resolve_name(name)(*args)


@dataclass(frozen=True)
class Pack:
    name: str
    languages: Sequence[str]
    """Names from `scorecard.languages`: the files that it scores."""
    markers: Sequence[str] = ()
    """Patterns for file names in the project's root, any of which selects the pack."""
    weak_markers: Sequence[str] = ()
    """Markers that many kinds of project have, such as a Makefile.
    They count only if the pack has more source files than each pack with a marker of its own."""
    fallback: int = 0
    """Where no marker matches, the pack with the highest `fallback` above 0 whose hint holds is selected."""
    hints: Sequence[str] = ()
    """Patterns like `markers`. With none, the hint is that the tree has code in the pack's languages."""
    catch_all: bool = False
    """Runs the `[commands]` of a monorepo's root when no other pack fits it."""
    scripts_ship: bool = False
    """Whether a top-level `scripts/` folder is the product, and so is scored."""
    enforces: Sequence[str] = ()
    """Gates that it adds to the default ones, unless `gates.fail_on` was changed."""
    leaves: Sequence[str] = ()
    """Files that the tools create in the root, such as a lock file. New ones are removed, unless git ignores them."""
    members: Callable[[Folder], Members] = lambda _: Members()
    compile: Callable[[Project], Plan] = _no_plan
    tests: Callable[[Project], Plan] = _no_plan
    lint: Callable[[Project], Plan] = _no_plan
    imports: Callable[[Project, Sequence[str]], Resolve] | None = None
    """Judges each import that is neither optional nor typing-only. Without it, the `sca` gate is skipped.
    It is also given the files of the tree's other projects, whose paths may start with `../`."""
    locate: Callable[[Project, Sequence[str]], Locate] | None = None
    """Gives the import graph its edges, where imports are not plain paths or namespaces. It cannot ask any tool."""
    isolation: Callable[[Project], Mapping[str, str]] = lambda _: {}
    """The variables that make any test command in a scratch copy load and build that copy, not the original."""
    mutant_server: Callable[[Project], Command | None] = lambda _: None
    """A command that judges mutants of `Project.scored` sooner than a new run of the tests would.
    Once the tests pass, it writes the line `ready` to the pipe `out/answers`. Each line in `out/questions` is then a
    JSON `[file, line]` that has been mutated on disk. It answers `killed`, `survived`, `timeout` or `unviable`, or
    `unknown` to have the tests run as usual. To be started again, it adds ` restart`.
    Asked about a file that is not mutated, it answers `survived` if the tests that last killed a mutant pass."""
    mutator: Callable[[Project], Mutator | Missing | None] = lambda _: None
    """Its mutation tool if the project has it, or else how to get it. It must write nothing: this is no copy."""
    dependencies_on_host: Callable[[Project], bool] = lambda _: False
    """Whether the tests need packages that are installed on, or built for, this machine.
    They then stay on it, even when only the tools container could measure their coverage."""
    installs: Callable[[Project], Sequence[Install]] = lambda _: ()
    """The linters and coverage tools that the project lacks, and that need no administrator to install."""

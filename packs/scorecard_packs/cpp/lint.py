"""The lint stage: clang-tidy where the project configures it, else only real bugs, by cppcheck or clang-tidy."""

from collections.abc import Sequence
from functools import partial

from scorecard.formats.diagnostics import located
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.cpp import LISTS, syntax_only
from scorecard_packs.cpp.cmake import JOBS, Build
from scorecard_packs.cpp.sources import header_folders, units

_CPPCHECK = Tool("cppcheck", ("cppcheck", "--version"), "apt-get install cppcheck, or brew install cppcheck")
_TIDY = Tool("clang-tidy", ("clang-tidy", "--version"), "apt-get install clang-tidy, or brew install llvm")
_SUPPRESSIONS = (".cppcheck-suppressions", ".cppcheck_suppressions", "cppcheck-suppressions.txt")
# These say that cppcheck's own parser gave up. Whether the code is valid is for the compiler to say.
_NOT_UNDERSTOOD = frozenset(
    {"syntaxError", "unknownMacro", "preprocessorErrorDirective", "internalAstError", "internalError", "cppcheckError"}
)
_ONLY_WITHOUT_MEMORY = "memleakOnRealloc"
_REAL_BUGS = (
    "-*,clang-analyzer-core.DivideZero,clang-analyzer-core.StackAddressEscape,clang-diagnostic-array-bounds,"
    "clang-diagnostic-division-by-zero,clang-diagnostic-return-stack-address,clang-diagnostic-uninitialized"
)


def plan_lint(project: Project) -> Plan:
    if not project.sources:
        return Nothing("there are no C or C++ files")
    if project.has(".clang-tidy"):
        return [_clang_tidy(project)]
    if project.which("cppcheck") or not project.which("clang-tidy"):
        return [_cppcheck(project)]
    return [_clang_tidy(project, f"--checks={_REAL_BUGS}")]


def _cppcheck(project: Project) -> Step:
    argv = ["cppcheck", "--quiet", "--inline-suppr", "--max-configs=1", "-j", JOBS]
    argv += ["--template={file}:{line}: {severity}: {message} [{id}]"]
    argv += [f"--suppressions-list={name}" for name in _SUPPRESSIONS if project.has(name)]
    argv += [f"-I{folder}" for folder in header_folders(project.sources)]
    files = units(project.sources)
    argv += [] if files else ["--language=c++"]
    return Step([_CPPCHECK], [Command(argv, _read_cppcheck, found=(), files=files or project.sources)])


def _read_cppcheck(output: Output) -> Reading:
    errors = located.read(line for line in output.lines() if ": error: " in line)
    return Reading([error for error in errors if error.code not in {*_NOT_UNDERSTOOD, _ONLY_WITHOUT_MEMORY}])


def _clang_tidy(project: Project, *options: str) -> Step:
    argv = ["clang-tidy", "--quiet", "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-error", *options]
    if project.has(LISTS):
        build = Build(project)
        return build.step(partial(_tidy_built_files, build, argv), tools=[_TIDY])
    commands = [
        Command([*argv, *(f"./{file}" for file in files), "--", *syntax_only.flags(project, language)], _read_tidy)
        for language, files in syntax_only.units_by_language(project).items()
    ]
    return Step([_TIDY], commands or [Command(argv, files=[])])


def _tidy_built_files(build: Build, argv: Sequence[str]) -> Sequence[Command]:
    files = sorted(build.units().keys() & set(build.project.sources or build.project.tests))
    return [Command([*argv, "-p", str(build.folder)], _read_tidy, files=files)]


def _read_tidy(output: Output) -> Reading:
    found = located.read((line for line in output.lines() if ": note: " not in line), warnings=True)
    for error in found:
        if error.code == "clang-diagnostic-error":
            reason = f"clang-tidy cannot parse {error.file} ({error.message})"
            return Reading(instead=Missing(reason, "Fix the error, or install a newer clang-tidy."))
    return Reading(found)

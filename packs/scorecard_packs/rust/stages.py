"""Plans the three stages."""

from functools import partial

from scorecard.pack import Install, Missing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.rust import coverage, libtest, messages
from scorecard_packs.rust.cargo import CARGO, Workspace, query

_CLIPPY = Tool("clippy", query("cargo", "clippy", "--version"), "rustup component add clippy")
_TARGET = "target"


def _read_errors(workspace: Workspace, output: Output) -> Reading:
    return messages.read(workspace, output).reading()


def _read_lints(workspace: Workspace, output: Output) -> Reading:
    return messages.read(workspace, output).reading(lints=True)


def plan_compile(project: Project) -> Plan:
    workspace = Workspace.of(project)
    check = workspace.command("check", read=partial(_read_errors, workspace))
    return [Step([CARGO], [check], build_folder=_TARGET)]


def plan_tests(project: Project) -> Plan:
    workspace = Workspace.of(project)
    flags = [] if project.fail_fast else ["--no-fail-fast"]
    test = workspace.command("test", *flags, read=partial(libtest.read, project, workspace))
    measured = coverage.step(project, workspace, test) if project.scored else None
    if measured is None or isinstance(measured, Missing):
        return [Step([CARGO], [test], coverage=measured, build_folder=_TARGET)]
    return [measured]


def plan_lint(project: Project) -> Plan:
    """Every warning is read as an error. `-D warnings` would do the same, but leave unlinted each crate that depends
    on one with a warning, and discard what the user's own `cargo clippy` has cached."""
    workspace = Workspace.of(project)
    clippy = workspace.command("clippy", read=partial(_read_lints, workspace))
    return [Step([CARGO, _CLIPPY], [clippy], build_folder=_TARGET)]


def uses_downloaded_crates(project: Project) -> bool:
    return "\nsource = " in project.text(str(Workspace.of(project).root / "Cargo.lock"))


def installs(project: Project) -> list[Install]:
    if project.ask(*CARGO.probe) is None:
        return []
    return [*(project.to_install(_CLIPPY) if project.which("rustup") else []), *coverage.installs(project)]


def isolation(project: Project) -> dict[str, str]:
    return {"CARGO_TARGET_DIR": str(project.kept_folder(_TARGET, None))}

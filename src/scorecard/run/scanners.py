"""Plans Bandit and Semgrep, which run beside lint in any pack where the project configures them."""

from collections.abc import Callable
from pathlib import Path

from scorecard.formats.scanners import read_all_alerts
from scorecard.pack import Command, Folder, Plan, Project, Reading, Step, Tool

_BANDIT_FILES = ("bandit.yaml", "bandit.yml", ".bandit.yaml", ".bandit.yml")
_SEMGREP_FILES = (".semgrep.yml", ".semgrep.yaml", "semgrep.yml", "semgrep.yaml", ".semgrep")


def configured_scanners(root: Folder) -> dict[str, Callable[[Project], Plan]]:
    """Each planner, by the tool's name."""
    wanted = {"bandit": (_bandit, _bandit_settings(root)), "semgrep": (_semgrep, _semgrep_settings(root))}
    return {name: plan for name, (plan, settings) in wanted.items() if settings}


def _bandit_settings(root: Folder) -> list[str]:
    files = [name for name in _BANDIT_FILES if root.has(name)]
    files += ["pyproject.toml"] * ("[tool.bandit" in root.text("pyproject.toml"))
    return [f"--configfile={name}" for name in files[:1]] + ["--ini=.bandit"] * root.has(".bandit")


def _semgrep_settings(root: Folder) -> list[str]:
    """Local rules only: naming a registry's would be a network call."""
    return [f"--config={name}" for name in _SEMGREP_FILES if root.has(name)]


def _bandit(project: Project) -> Plan:
    report = project.out / "bandit.json"
    arguments = ["--quiet", "--format=json", f"--output={report}", *_bandit_settings(project)]
    return _plan("bandit", project, arguments, report, [file for file in project.sources if file.endswith(".py")])


def _semgrep(project: Project) -> Plan:
    report = project.out / "semgrep.json"
    offline = ["--metrics=off", "--disable-version-check", "--no-autofix"]
    arguments = ["scan", "--quiet", "--json", f"--output={report}", *offline, *_semgrep_settings(project), "."]
    return _plan("semgrep", project, arguments, report)


def _plan(name: str, project: Project, arguments: list[str], report: Path, files: list[str] | None = None) -> Plan:
    own = [f"{folder}/bin/{name}" for folder in (".venv", "venv") if project.has(f"{folder}/bin/{name}")]
    program = str(project.root / own[0]) if own else name
    env = {"SEMGREP_SETTINGS_FILE": str(project.out / "settings.yml"), "SEMGREP_LOG_FILE": str(project.out / "log")}
    command = Command([program, *arguments], lambda _: Reading(read_all_alerts(report, name)), (), env, files=files)
    # Semgrep's --version asks its server for news, and takes seconds.
    return [Step([Tool(name, ["/bin/sh", "-c", 'command -v "$0"', program], f"pipx install {name}")], [command])]

"""Finds the LLVM tools that can read this compiler's profiles."""

import re
from collections.abc import Iterator
from pathlib import Path

from scorecard.pack import Install, Missing, MissingTool, Project
from scorecard_packs.rust.cargo import query

_INSTALL = ("rustup", "component", "add", "llvm-tools")


def find(project: Project) -> tuple[str, str] | Missing:
    """`llvm-profdata` and `llvm-cov`: the user's choice, else rustup's, else a system LLVM of rustc's major version."""
    if (profdata := project.env.get("LLVM_PROFDATA")) and (cov := project.env.get("LLVM_COV")):
        return profdata, cov
    major = _major_version(project.ask(*query("rustc", "-vV")))
    for pattern in _patterns(project, major):
        profdata, cov = (project.which(pattern.replace("{}", tool)) for tool in ("llvm-profdata", "llvm-cov"))
        if profdata and cov and major and _major_version(project.ask(cov, "--version")) == major:
            return profdata, cov
    return MissingTool(f"rustc's profiles need the tools of LLVM {major}", f"Install them: {' '.join(_INSTALL)}")


def installs(project: Project) -> list[Install]:
    lacking = project.which("rustup") and isinstance(find(project), Missing)
    return [Install("llvm-tools", _INSTALL)] if lacking else []


def _patterns(project: Project, major: str) -> Iterator[str]:
    if libraries := project.ask(*query("rustc", "--print", "target-libdir")):
        yield str(Path(libraries.strip()).parent / "bin" / "{}")
    yield f"{{}}-{major}"
    yield "{}"
    # Homebrew and Fedora keep LLVM off the PATH.
    for prefix in ("/opt/homebrew/opt", "/usr/local/opt"):
        yield from (f"{prefix}/llvm@{major}/bin/{{}}", f"{prefix}/llvm/bin/{{}}")
    yield f"/usr/lib64/llvm{major}/bin/{{}}"


def _major_version(text: str | None) -> str:
    found = re.search(r"LLVM version:? (\d+)", text or "")
    return found[1] if found else ""

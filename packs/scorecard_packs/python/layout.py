"""Where a project keeps its code, and which of its files are meant to be valid Python."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from scorecard.pack import Project

_SAMPLES = re.compile(
    r"(^|/)(fixtures|test_?data|test-data|__snapshots__)/|(^|/)test(s|ing)?/(.*/)?(data|cases|samples|resources)/|\{\{"
)
_SETUPTOOLS_ROOT = re.compile(r"""package_dir\s*=\s*(?:\{\s*(?:""|'')\s*:\s*["']|=\s*)([\w./-]+)""")


def code_files(project: Project) -> list[str]:
    """Every Python file but the tests' sample inputs and templates, which may be broken on purpose."""
    others = [file for file in project.matching("*.py") if not _SAMPLES.search(file)]
    return sorted({*others, *(file for file in project.sources if "{{" not in file)})


def table(data: Any, *keys: str) -> Any:
    """The value at a path of TOML keys, or an empty table."""
    for key in keys:
        data = data.get(key, {}) if isinstance(data, dict) else {}
    return data


def import_roots(project: Project) -> list[str]:
    """The folders that must be on `sys.path` for the checkout to be imported instead of an installed copy."""
    members = [posixpath.dirname(file) for file in project.matching("*/pyproject.toml") if not _SAMPLES.search(file)]
    named = [*_declared_roots(project), "src", *(f"{member}/src" for member in members)]
    roots = [root for root in dict.fromkeys(map(posixpath.normpath, named)) if _holds_modules(project, root)]
    return roots or ["."]


def _holds_modules(project: Project, folder: str) -> bool:
    is_package = project.has(f"{folder}/__init__.py") and not project.matching(f"{folder}/*/__init__.py")
    return not is_package and any(file.startswith(f"{folder}/") for file in project.sources)


def _declared_roots(project: Project) -> Iterator[str]:
    tools = table(project.toml("pyproject.toml"), "tool")
    values = [
        table(tools, "setuptools", "package-dir", ""),
        *table(tools, "setuptools", "packages", "find", "where"),
        *(table(package, "from") for package in table(tools, "poetry", "packages")),
        *map(posixpath.dirname, table(tools, "hatch", "build", "targets", "wheel", "packages")),
        table(tools, "pdm", "build", "package-dir"),
        table(tools, "maturin", "python-source"),
        table(tools, "uv", "build-backend", "module-root"),
        *_SETUPTOOLS_ROOT.findall(project.text("setup.cfg") + project.text("setup.py")),
    ]
    return (value for value in values if isinstance(value, str))


def own_modules(project: Project) -> set[str]:
    """The top-level names under which the project's files can be imported."""
    prefixes = ["", *(f"{root}/" for root in import_roots(project))]
    return {
        file.removeprefix(prefix).split("/")[0].removesuffix(".py")
        for file in project.matching("*.py")
        for prefix in prefixes
        if file.startswith(prefix)
    }

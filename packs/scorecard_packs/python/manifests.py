"""The distributions that one folder's project files declare."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from scorecard.pack import Missing, Project
from scorecard.resolving import joined, strings, table
from scorecard_packs.python.dependencies import requirements
from scorecard_packs.python.import_names import normalised

FILES = ("pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "requirements.txt", "requirements.in", "environment.yml")

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[([^\]]*)\]\s*)?(?:$|[<>=!~@(#;\\,])")
_ADDRESS = re.compile(r"#egg=([\w.-]+)|://\S*/([\w-]+)(?:\.git|-\d\S*\.whl)?(?:@\S+)?\s*$")
_INCLUDE = re.compile(r"^\s*(?:-r|--requirement)[\s=]*(\S+)", re.MULTILINE)
_LABEL = re.compile(r"^\s*(?:-\s+(?:[\w-]+::)?|[\w,!{}-]+\s*(?::|=(?![=\d]))\s*)")
"""What stands before a requirement in environment.yml, setup.cfg and tox.ini."""
_TOOL_LISTS = (
    ("pdm", "dev-dependencies"), ("hatch", "envs"), ("uv", "dev-dependencies"), ("rye", "dev-dependencies"),
    ("flit", "metadata"), ("tox", "env_run_base"), ("tox", "env"),
)  # fmt: skip


@dataclass(frozen=True)
class Manifest:
    path: str
    packages: frozenset[str]
    """`normalised`, with the extras that are asked of them: `celery[redis]` stands for redis too."""
    is_distribution: bool
    """It is installed on its own, so the manifests around it do not speak for its shipped code."""
    doubt: Missing | None
    name: str


def read(project: Project, folder: str) -> Manifest | None:
    """None if the folder declares nothing, as when its pyproject.toml only holds tools' settings."""
    prefix = f"{folder}/" if folder else ""
    here = _inside(project, prefix)
    settings = project.toml(prefix + "pyproject.toml")
    main = _main_file(here, settings)
    grouped = ["pyproject.toml"] if "dependency-groups" in settings else []
    path = main or next(iter([*filter(here.has, FILES[3:]), *here.matching("requirements*.txt"), *grouped]), None)
    if path is None:
        return None
    packages = frozenset(normalised(name) for line in _lines(here) for name in _names(line) if name)
    name = str(table(settings, "project").get("name", ""))
    return Manifest(prefix + path, packages, bool(main), _doubt(here, prefix), name)


def _inside(project: Project, prefix: str) -> Project:
    """Above the project's root there is no list of files, so the usual names are tried."""
    files = [file.removeprefix(prefix) for file in project.files if file.startswith(prefix)]
    usual = [name for name in FILES if project.has(prefix + name)]
    return replace(project, root=project.root / prefix, files=files or usual)


def _main_file(here: Project, settings: dict[str, Any]) -> str | None:
    if table(settings, "project") or table(settings, "tool", "poetry"):
        return "pyproject.toml"
    if "[options]" in here.text("setup.cfg"):
        return "setup.cfg"
    return "setup.py" if re.search(r"setuptools|distutils|skbuild", here.text("setup.py")) else None


def _lines(here: Project) -> Iterator[str]:
    settings = here.toml("pyproject.toml")
    tools = table(settings, "tool")
    yield from (line for _, lines in requirements(here) for line in lines)
    yield from strings([table(tools, tool).get(key) for tool, key in _TOOL_LISTS])
    yield from strings([table(settings, "project").get("name"), table(settings, "build-system").get("requires")])
    yield from strings([table(each).get("extras") for each in table(tools, "poetry", "dependencies").values()])
    yield from strings(here.toml("hatch.toml").get("envs"))
    yield from (*table(tools, "pixi", "dependencies"), *table(tools, "pixi", "pypi-dependencies"))
    for file in ("setup.cfg", "tox.ini", "environment.yml", "environment.yaml"):
        yield from (_LABEL.sub("", line) for line in here.text(file).splitlines())
    for file in _listing_files(here):
        yield from here.text(file).splitlines()


def _listing_files(here: Project) -> list[str]:
    """The files of requirements, with those that they and the project's settings name."""
    settings = here.text("pyproject.toml") + here.text("setup.py") + here.text("setup.cfg")
    named = re.findall(r"[\w./-]*(?i:req|dep)[\w./-]*\.(?:txt|in|pip)\b", settings)
    files = [*here.matching("*requirements*.txt", "*requirements*.in", "*requirements*.pip"), *named]
    for file in files:
        included = (joined(file, "..", name) for name in _INCLUDE.findall(here.text(file)))
        files += [name for name in included if name not in files]
    return [file for file in files if here.has(file)]


def _names(line: str) -> list[str]:
    if found := _REQUIREMENT.match(line):
        return [found[1], *map(str.strip, (found[2] or "").split(","))]
    address = _ADDRESS.search(line) if line.lstrip().startswith(("-e", "git+", "http")) else None
    return [address[1] or address[2]] if address else []


def _doubt(here: Project, prefix: str) -> Missing | None:
    metadata = table(here.toml("pyproject.toml"), "project")
    dynamic = "dependencies" in strings(metadata.get("dynamic"))
    listed = any("/" not in file or "requirements/" in file for file in _listing_files(here))
    if listed or (metadata and not dynamic):
        return None
    setup = here.text("setup.py")
    if _computes_requirements(setup) if setup else dynamic:
        file = prefix + ("setup.py" if setup else "pyproject.toml")
        return Missing(f"{file} computes its dependencies", "List them under [project] in pyproject.toml.")
    return None


def _computes_requirements(setup: str) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(setup)))
    except (SyntaxError, ValueError):
        return True
    assigned = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    given = [node.value for node in nodes if isinstance(node, ast.keyword) and node.arg in ("install_requires", None)]
    return not all(_is_literal(assigned.get(ast.unparse(value), value)) for value in given)


def _is_literal(value: ast.expr) -> bool:
    return not any(isinstance(node, ast.Name | ast.Call) for node in ast.walk(value))

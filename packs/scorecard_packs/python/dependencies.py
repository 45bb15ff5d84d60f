"""Tells a dependency that is not installed from a broken import of the project's own code."""

import re
import shlex
from collections.abc import Iterable, Iterator
from typing import Any

from scorecard.pack import Missing, Project
from scorecard_packs.python.interpreter import Interpreter, enclosing_folders, uses_poetry
from scorecard_packs.python.layout import own_modules, table

_NO_MODULE = re.compile(r"(?:ModuleNotFoundError|ImportError): .*?No module named '([\w.]+)'")
_NO_METADATA = re.compile(r"PackageNotFoundError: (?:No package metadata was found for )?([\w.-]+)")
_NO_PLUGIN = re.compile(r"unrecognized arguments: -.*|Missing required plugins: .*|Unknown config option: .*")
_NO_FIXTURE = re.compile(r"fixture '\w+' not found|async def functions are not natively supported")
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[<>=!~@(#\\])")
_FOR_TESTS = re.compile(r"test|dev")
_NOT_INSTALLED = """
import sys
from importlib.metadata import distributions
plain = lambda name: "".join(filter(str.isalnum, name.lower()))
installed = {plain(each.metadata["Name"] or "") for each in distributions()}
print(*(name for name in sys.argv[1:] if plain(name) not in installed))
"""


def missing_dependency(project: Project, python: Interpreter, failures: Iterable[str]) -> Missing | None:
    """What must be installed, if that is why one of these failures happened."""
    text = "\n".join(failures)
    reason = next(_reasons(project, python, text), None)
    return Missing(reason, f"Install the dependencies: {install_command(project, python)}") if reason else None


def _reasons(project: Project, python: Interpreter, text: str) -> Iterator[str]:
    for module in dict.fromkeys(_NO_MODULE.findall(text)):
        if _comes_from_an_install(project, python, module):
            yield f"the tests import {module}, which is not installed for {_shown(project, python)}"
    for name in _NO_METADATA.findall(text):
        yield f"the tests need {name} to be installed for {_shown(project, python)}"
    if _NO_PLUGIN.search(text) or _NO_FIXTURE.search(text):
        plugins = [name for name in _not_installed(project, python) if "pytest" in name]
        yield from (f"the pytest plugin {name} is not installed" for name in plugins)


def _comes_from_an_install(project: Project, python: Interpreter, module: str) -> bool:
    top, *rest = module.split(".")
    if top in own_modules(project):
        return bool(rest) and _is_built(project, module)
    # An import's name need not be its package's, so any absent requirement may be the one that provides it.
    return is_declared(project, top) or bool(_not_installed(project, python))


def _is_built(project: Project, module: str) -> bool:
    """Whether installing the project makes this module: an extension, or a generated version file."""
    path = module.replace(".", "/")
    sources = project.matching(*(f"*{path}.{extension}" for extension in ("pyx", "c", "cpp")))
    settings = project.text("pyproject.toml") + project.text("setup.py")
    return bool(sources) or f"{path}.py" in settings or f'module-name = "{module}"' in settings


def is_declared(project: Project, name: str) -> bool:
    """Whether a requirement goes by this name, give or take the usual "python-" or "py"."""
    declared = (line for _, lines in requirements(project) for line in lines)
    return _plain(name) in {_plain(re.split(r"[^\w.-]", line.strip())[0]) for line in declared}


def _plain(name: str) -> str:
    return re.sub(r"^(python|py)|[^a-z0-9]", "", name.lower())


def _not_installed(project: Project, python: Interpreter) -> list[str]:
    """The absent ones among the requirements that the tests need on every platform."""
    lines = (line for needed, lines in requirements(project) if needed for line in lines if ";" not in line)
    names = {found[1] for line in lines if (found := _REQUIREMENT.match(line))} - {"python"}
    return (project.ask(python.program, "-I", "-c", _NOT_INSTALLED, *sorted(names)) or "").split()


def requirements(project: Project) -> Iterator[tuple[bool, list[str]]]:
    """Each list of requirements, and whether the tests need it."""
    manifest = project.toml("pyproject.toml")
    poetry = table(manifest, "tool", "poetry")
    pipfile = project.toml("Pipfile")
    groups = [  # An extra and a group may share a name.
        *table(manifest, "project", "optional-dependencies").items(),
        *table(manifest, "dependency-groups").items(),
        *((name, table(group, "dependencies")) for name, group in table(poetry, "group").items()),
    ]
    yield True, _strings(table(manifest, "project", "dependencies"))
    yield True, _strings([*table(poetry, "dependencies"), *table(poetry, "dev-dependencies")])
    yield True, _strings([*table(pipfile, "packages"), *table(pipfile, "dev-packages")])
    yield from ((bool(_FOR_TESTS.search(name)), _strings(group)) for name, group in groups)
    needed = _requirement_files(project)
    yield from ((file in needed, project.text(file).splitlines()) for file in project.matching("*requirements*.txt"))
    yield False, re.findall(r"""["']([^"'\n]+)["']""", project.text("setup.py"))
    yield False, project.text("setup.cfg").splitlines() + project.text("tox.ini").splitlines()


def _strings(items: Iterable[Any]) -> list[str]:
    return [item for item in items if isinstance(item, str)]


def _requirement_files(project: Project) -> list[str]:
    files = project.matching("*requirements*.txt")
    return [file for file in files if file == "requirements.txt" or (file.count("/") < 2 and _FOR_TESTS.search(file))]


def install_command(project: Project, python: Interpreter, *also: str) -> str:
    """The command that installs the project's dependencies, and the packages in `also` if it does not declare them."""
    extra = [name for name in also if not is_declared(project, name)]
    if any((folder / "uv.lock").exists() for folder in enclosing_folders(project)):
        return _managed_install("uv sync --all-extras --all-groups", "uv add --dev", extra)
    if uses_poetry(project):
        return _managed_install("poetry install", "poetry add --group dev", extra)
    if project.has("Pipfile"):
        return _managed_install("pipenv install --dev", "pipenv install --dev", extra)
    arguments = shlex.join([*_pip_arguments(project), *also])
    if python.environment is None:
        return f"python3 -m venv .venv && .venv/bin/python -m pip install {arguments}"
    if (python.environment / "bin" / "pip").exists() or not project.which("uv"):
        return f"{shlex.quote(_shown(project, python))} -m pip install {arguments}"
    return f"uv pip install --python {shlex.quote(_shown(project, python))} {arguments}"


def _managed_install(sync: str, add: str, extra: list[str]) -> str:
    return f"{add} {shlex.join(extra)}" if extra else sync


def _pip_arguments(project: Project) -> Iterator[str]:
    manifest = project.toml("pyproject.toml")
    if "project" in manifest or project.has("setup.py"):
        extras = ",".join(filter(_FOR_TESTS.search, table(manifest, "project", "optional-dependencies")))
        yield from ("-e", f".[{extras}]" if extras else ".")
    for group in filter(_FOR_TESTS.search, table(manifest, "dependency-groups")):
        yield from ("--group", group)
    for file in _requirement_files(project) or project.matching("requirements*.txt"):
        yield from ("-r", file)


def _shown(project: Project, python: Interpreter) -> str:
    return python.program.removeprefix(f"{project.root}/")

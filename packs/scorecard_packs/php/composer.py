"""What `composer.json` asks for, and how much of it is installed."""

import re
from typing import Any

from scorecard.pack import Missing, Project, Tool

PHP = Tool("php", ("php", "--version"), "apt-get install php-cli, or brew install php")
NOT_INSTALLED = Missing("the project's Composer packages are not installed", "Run: composer install")


def section(project: Project, name: str) -> dict[str, Any]:
    """PHP writes an empty table as `[]`."""
    value = project.json("composer.json").get(name)
    return value if isinstance(value, dict) else {}


def _vendor(project: Project) -> str:
    return str(section(project, "config").get("vendor-dir", "vendor"))


def autoloader(project: Project) -> str:
    return f"{_vendor(project)}/autoload.php"


def is_installed(project: Project) -> bool:
    return project.has(autoloader(project))


def lacks_libraries(project: Project) -> bool:
    """Whether the shipped code needs packages that are absent. `php` and `ext-*` have no `/`."""
    return not is_installed(project) and any("/" in name for name in section(project, "require"))


def lacks_test_packages(project: Project) -> bool:
    """They are also absent after `composer install --no-dev`."""
    return '"dev": true' not in project.text(f"{_vendor(project)}/composer/installed.json")


def tool(project: Project, name: str, package: str) -> Tool:
    """The project's own copy of a program, else the one on PATH."""
    folder = section(project, "config").get("bin-dir", f"{_vendor(project)}/bin")
    copies = (f"{folder}/{name}", f"tools/{name}", f"tools/{name}.phar", f"{name}.phar")
    own = next((("php", path) for path in copies if (project.root / path).is_file()), (name,))
    declared = package in section(project, "require-dev")
    return Tool(name, (*own, "--version"), "composer install" if declared else f"composer require --dev {package}")


def program(found: Tool) -> list[str]:
    return list(found.probe[:-1])


def allows(constraint: str, major: int) -> bool:
    """Whether a version constraint, such as `^9.6 || ^10`, may be met by a release of this major version."""
    for choice in re.split(r"\|+", constraint):
        first = re.search(r"\d+", choice)
        if not first or "<" in choice or int(first[0]) == major or (">" in choice and int(first[0]) < major):
            return True
    return False

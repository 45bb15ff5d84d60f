"""Finds the JDK's programs and the build's launchers."""

import os
from collections.abc import Sequence

from scorecard.pack import Project, Tool

QUICK_START = "-XX:TieredStopAtLevel=1"
"""A JVM that lives for seconds gains nothing from its optimising compiler."""


def jdk_tool(project: Project, name: str) -> Tool:
    """From the JDK that Maven and Gradle use."""
    home = project.env.get("JAVA_HOME")
    program = (home and project.which(f"{home}/bin/{name}")) or name
    return Tool(name, (program, "-version"), "apt-get install default-jdk, or brew install openjdk")


def launchers(project: Project, wrapper: str, program: str, package: str) -> Sequence[tuple[Tool, list[str]]]:
    """The project's wrapper and then the installed tool, each with the words that start it."""
    starts = [[program]]
    if project.has(wrapper):
        starts.insert(0, [f"./{wrapper}"] if os.access(project.root / wrapper, os.X_OK) else ["bash", wrapper])
    install = f"apt-get install {package}, or brew install {package}"
    return [(Tool(package.title(), (*start, "--version"), install), start) for start in starts]


def with_option(project: Project, variable: str, option: str) -> dict[str, str]:
    """The user's own options come last, and so win."""
    return {variable: f"{option} {project.env.get(variable, '')}".strip()}

"""Chooses between CMake and the compiler alone."""

import re

from scorecard.pack import Nothing, Plan, Project
from scorecard_packs.cpp import LISTS, cmake, ctest, syntax_only

_FINDS_LIBRARY = re.compile(r"\b(find_package|find_library|pkg_check_modules)\s*\(", re.IGNORECASE)


def plan_compile(project: Project) -> Plan:
    return cmake.plan_compile(project) if project.has(LISTS) else syntax_only.plan_compile(project)


def plan_tests(project: Project) -> Plan:
    if project.has(LISTS):
        return ctest.plan_tests(project)
    return Nothing("no CTest suite; name any other in commands.test")


def uses_installed_libraries(project: Project) -> bool:
    return any(_FINDS_LIBRARY.search(project.text(name)) for name in project.matching(f"*{LISTS}", "*.cmake"))

"""C and C++: CMake, CTest and gcov, else the compiler's syntax check; clang-tidy or cppcheck."""

import re

from scorecard.pack import Members, Nothing, Pack, Plan, Project
from scorecard_packs.cpp import cmake, ctest, syntax_only
from scorecard_packs.cpp.lint import plan_lint

_FINDS_LIBRARY = re.compile(r"\b(find_package|find_library|pkg_check_modules)\s*\(", re.IGNORECASE)


def _plan_compile(project: Project) -> Plan:
    return cmake.plan_compile(project) if project.has(cmake.LISTS) else syntax_only.plan_compile(project)


def _plan_tests(project: Project) -> Plan:
    if project.has(cmake.LISTS):
        return ctest.plan_tests(project)
    return Nothing("no CTest suite; name any other in commands.test")


def _uses_installed_libraries(project: Project) -> bool:
    return any(_FINDS_LIBRARY.search(project.text(name)) for name in project.matching(f"*{cmake.LISTS}", "*.cmake"))


PACK = Pack(
    "cpp",
    languages=("c", "cpp"),
    markers=(cmake.LISTS,),
    weak_markers=syntax_only.MAKEFILES,
    members=lambda _: Members(builds=lambda folder: True),
    compile=_plan_compile,
    tests=_plan_tests,
    lint=plan_lint,
    dependencies_on_host=_uses_installed_libraries,
)

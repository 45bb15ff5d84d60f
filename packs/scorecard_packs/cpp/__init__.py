"""C and C++: CMake, CTest and gcov, else the compiler's syntax check; clang-tidy or cppcheck."""

from scorecard.pack import Members, Nothing, Pack, Plan, Project
from scorecard_packs.cpp import cmake, ctest, syntax_only
from scorecard_packs.cpp.lint import plan_lint


def _plan_compile(project: Project) -> Plan:
    return cmake.plan_compile(project) if project.has(cmake.LISTS) else syntax_only.plan_compile(project)


def _plan_tests(project: Project) -> Plan:
    if project.has(cmake.LISTS):
        return ctest.plan_tests(project)
    return Nothing("no CTest suite; name any other in commands.test")


PACK = Pack(
    "cpp",
    languages=("c", "cpp"),
    markers=(cmake.LISTS,),
    weak_markers=syntax_only.MAKEFILES,
    members=lambda _: Members(builds=lambda folder: True),
    compile=_plan_compile,
    tests=_plan_tests,
    lint=plan_lint,
)

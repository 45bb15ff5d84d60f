"""C and C++: CMake, CTest and gcov, else the compiler's syntax check; clang-tidy or cppcheck."""

from scorecard.pack import Members, Pack, deferred

LISTS = "CMakeLists.txt"
MAKEFILES = ("Makefile", "makefile", "GNUmakefile")

PACK = Pack(
    "cpp",
    languages=("c", "cpp"),
    markers=(LISTS,),
    weak_markers=MAKEFILES,
    members=lambda _: Members(builds=lambda folder: True),
    compile=deferred("scorecard_packs.cpp.stages:plan_compile"),
    tests=deferred("scorecard_packs.cpp.stages:plan_tests"),
    lint=deferred("scorecard_packs.cpp.lint:plan_lint"),
    dependencies_on_host=deferred("scorecard_packs.cpp.stages:uses_installed_libraries"),
)

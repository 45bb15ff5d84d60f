import shutil

import pytest

from planning import output, project
from scorecard.pack import Missing
from scorecard_packs.cpp import cmake, syntax_only
from support import STATIC, braces_function, py_project, require

HEAD = "cmake_minimum_required(VERSION 3.20)\nproject(demo C)\n"
AWKWARD = {
    "CMakeLists.txt": f"""{HEAD}set(CMAKE_C_FLAGS "-O3 -Wall")
option(DEMO_BUILD_TESTS "" OFF)
add_library(calc src/calc.c src/unlinked.c src/windows.c)
if(DEMO_BUILD_TESTS)
  add_subdirectory(tests)
endif()
""",
    "tests/CMakeLists.txt": """enable_testing()
add_executable(calc_test EXCLUDE_FROM_ALL calc_test.c)
target_link_libraries(calc_test calc)
add_executable(assert_test assert_test.c)
add_test(NAME calc COMMAND calc_test)
add_test(NAME asserts COMMAND assert_test)
add_test(NAME script COMMAND false)
add_test(NAME absent COMMAND no-such-program)
add_test(NAME off COMMAND false)
set_tests_properties(off PROPERTIES DISABLED ON)
""",
    "src/calc.h": f"#ifndef CALC_H\n#define CALC_H\n{braces_function('static inline int unused(int x)', 2)}#endif\n",
    "src/calc.c": '#include "calc.h"\n'
    + braces_function("int tested(int x)", 3)
    + f"#if 0\n{braces_function('int cut(int x)', 7)}#endif\n",
    "src/unlinked.c": braces_function("int unlinked(int x)", 2),
    "src/waived.h": f"// LCOV_EXCL_START\n{braces_function('static inline int waived(int x)', 7)}// LCOV_EXCL_STOP\n",
    "src/unbuilt.c": braces_function("int unbuilt(int x)", 2),
    "src/windows.c": f"#ifdef _WIN32\n{braces_function('int windows(int x)', 7)}#endif\n",
    "tests/calc_test.c": "#include <stdlib.h>\nint tested(int);\n"
    'int main(void) { return getenv("IDLE") ? 0 : tested(0) + tested(1) + tested(2) != 20; }\n',
    "tests/assert_test.c": "#include <assert.h>\nint main(void) {\n    assert(1 + 1 == 3);\n}\n",
}


def test_an_awkward_cmake_project_twice(tree):
    require("cmake", "cc", "gcov")
    run = tree.commit(AWKWARD).analyze()
    assert run.places("test.failed") == [
        ("tests/CMakeLists.txt", 7),
        ("tests/CMakeLists.txt", 8),
        ("tests/assert_test.c", 3),
    ]
    assert run.card["metrics"]["tests"] == {"passed": 1, "failed": 3, "skipped": 1}
    assert [run.row(name)["coverage"] for name in ("tested", "unused", "unlinked", "unbuilt")] == [1, 0, 0, 0]
    assert [run.row(name)["basis"] for name in ("cut", "windows", "waived")] == ["not_built", "not_built", "excluded"]
    assert tree.git("status", "--porcelain") == ""

    built = {file: file.stat().st_mtime_ns for file in tree.path.rglob("*.o")}
    assert tree.analyze(IDLE=1).row("tested")["coverage"] == 0, "the first run's counts are gone"
    assert built and built == {file: file.stat().st_mtime_ns for file in built}


def test_clang_and_a_configured_clang_tidy(tree):
    require("cmake", "clang-14", "llvm-cov-14", "clang-tidy")
    config = {".clang-tidy": "Checks: '-*,readability-braces-around-statements'\n"}
    sloppy = {"src/unlinked.c": "int unlinked(int x) {\n    if (x) return 1;\n    return 0;\n}\n"}
    run = tree.write(AWKWARD | config | sloppy).analyze(CC="clang-14")
    assert [run.row(name)["coverage"] for name in ("tested", "unlinked")] == [1, 0]
    assert run.places("lint.failed") == [("src/unlinked.c", 2)]


def test_no_tests_is_not_a_pass_and_a_missing_package_is_not_a_failure(tree):
    require("cmake", "cc")
    lists = f"{HEAD}file(GLOB_RECURSE all *.c)\nadd_executable(a ${{all}})\nenable_testing()\n"
    tree.write({"CMakeLists.txt": lists, "a.c": "int main(void) { return 0; }\n"})
    assert tree.analyze().status("types", "tests") == ["pass", "skipped"]
    run = tree.write({"CMakeLists.txt": f"{HEAD}find_package(NoSuchThing REQUIRED)\n"}).analyze("--skip", "tests")
    assert (run.code, run.status("types")) == (2, ["unavailable"])
    run = tree.write({"CMakeLists.txt": f"{HEAD}no_such_command()\n"}).analyze("--skip", "tests")
    assert run.places("compile.error") == [("CMakeLists.txt", 3)]


def test_a_makefile_project(tree):
    require("cc", "c++", "cppcheck")
    tree.write({
        "Makefile": "LEVEL = 2\nCFLAGS = -Wall \\\n  -D LEVEL=$(LEVEL)\nifdef X\nCFLAGS += -DBROKEN\nendif\n",
        "include/demo/string.h": "int length(void);\n",
        "src/a.c": '#include <string.h>\n#include <demo/string.h>\n#include "part.c"\nsize_t n = LEVEL;\n',
        "src/part.c": "size_t part;\n#ifdef BROKEN\n#error no\n#endif\n",
        "src/win.c": "#include <windows.h>\n",
        "src/b.cpp": "int f() {\n    int a[2] = {};\n    int unused;\n    return a[2];\n}\n",
    })  # fmt: skip
    run = tree.analyze()
    assert (run.card["pack"], run.status("types", "tests")) == ("cpp", ["pass", "skipped"])
    assert run.places("lint.failed") == [("src/b.cpp", 4)]
    for include, status in [
        ("<no_such_library.h>", "unavailable"),
        ('"config.h"', "unavailable"),
        ('"typo.h"', "fail"),
    ]:
        assert tree.write({"src/c.c": f"#include {include}\n"}).analyze("--skip", "lint").status("types") == [status]


def test_clang_tidy_stands_in_for_cppcheck(tree, tmp_path):
    require("clang-tidy")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/clang-tidy").symlink_to(shutil.which("clang-tidy"))
    tree.write({"Makefile": "", "a.c": "int f(int x) {\n    int unused;\n    return x / 0;\n}\n"})
    assert tree.analyze("--skip", "compile", PATH=tmp_path / "bin").places("lint.failed") == [("a.c", 3)]


def test_a_makefile_and_a_stray_c_file_do_not_make_a_project_ambiguous(tree):
    assert tree.write({"Makefile": ""}).analyze(*STATIC).code == 2
    assert tree.write(py_project() | {"speedup.c": "int a;\n"}).analyze(*STATIC).card["pack"] == "python"


@pytest.mark.parametrize("data", [b"\xef\xbb\xbfCFLAGS=-std=c99 -DA\r\n", "CFLAGS := -std=c99 -DA".encode("utf-16")])
def test_a_makefile_as_people_save_it(tree, tmp_path, data):
    saved = project(tree.write({"Makefile": data}), tmp_path)
    assert (syntax_only.flags(saved, "c")[:2], syntax_only.flags(saved, "c++")[:1]) == (["-std=c99", "-DA"], ["-DA"])


def test_linker_errors(tree, tmp_path):
    (step,) = cmake.plan_compile(project(tree.write({"CMakeLists.txt": HEAD}), tmp_path))
    read = step.commands[1].read
    ending = "\ncollect2: error: ld returned 1 exit status"
    (error,) = read(output(tmp_path, 1, f"/p/a.c:3: undefined reference to `f'{ending}")).diagnostics
    assert (error.file, error.line) == ("/p/a.c", 3)
    assert isinstance(read(output(tmp_path, 1, f"/usr/bin/ld: cannot find -lz: No such file{ending}")).instead, Missing)

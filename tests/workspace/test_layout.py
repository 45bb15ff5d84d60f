import pytest

from scorecard.workspace.cmake_programs import find_test_programs
from scorecard.workspace.layout import Layout, Role

NEIGHBOURS = ["crates/a/Cargo.toml", "xtask/Cargo.toml", "coverage/__init__.py", "pkg/test/test_a.py", "env/pyvenv.cfg"]
ROLES = {
    Role.SHIPPED: """pkg/testing.py pkg/contest.py src/werk/test.py django/test/client.py src/app/docs/view.py
        src/build/env.py coverage/files.py internal/target/t.go src/latest.js src/spec/parse.ts src/app/scripts/run.py
        src/main/java/a/LoadTest.java pkg/setup.py src/xtask/mod.rs""",
    Role.TEST: """tests/helper.py test/a.js conftest.py app/tests.py a/b_test.go src/a.test.tsx src/__tests__/a.js
        test.js crates/a/tests/it.rs
        pkg/test/helper.py src/test/java/A.java spec/helper.rb App.Tests/A.cs x/testdata/a.go""",
    Role.UNSHIPPED: """docs/conf.py examples/a.py crates/a/benches/b.rs crates/a/build.rs scripts/release.py setup.py
        app/migrations/0001.py vite.config.ts .eslintrc.js .github/tool.py xtask/src/main.rs Herebyfile.mjs
        example.cpp""",
    Role.FOREIGN: "node_modules/x/a.js tests/node_modules/a.js dist/a.js crates/a/target/a.rs vendor/a.go env/lib/a.py",
}


@pytest.mark.parametrize(("role", "path"), [(role, path) for role, paths in ROLES.items() for path in paths.split()])
def test_roles(role, path):
    assert Layout([*NEIGHBOURS, path]).role(path) is role


LIBRARY = "add_library(xml xml.cpp)\n"
PROGRAM = "add_executable(xmltest ${CMAKE_CURRENT_SOURCE_DIR}/xmltest.cpp xml.cpp)\n"
RUN = "add_test(\n  NAME all\n  COMMAND $<TARGET_FILE:xmltest>)\n"


@pytest.mark.parametrize(
    ("lists", "found"),
    [
        (LIBRARY + PROGRAM + RUN, {"lib/xmltest.cpp"}),
        (LIBRARY + PROGRAM, set()),
        (LIBRARY + PROGRAM + RUN + "install(TARGETS xmltest)", set()),
        (PROGRAM + RUN, set()),
        ("add_library(xml xmltest.cpp)\n" + PROGRAM + RUN, set()),
    ],
)
def test_a_test_program_beside_the_sources_is_told_by_its_build(tree, lists, found):
    tree.write({"lib/CMakeLists.txt": lists})
    assert find_test_programs(tree.path, ["lib/CMakeLists.txt"]) == found


@pytest.mark.parametrize(
    ("path", "neighbour", "role"),
    [
        ("deps/zlib/a.c", "CMakeLists.txt", Role.FOREIGN),
        ("fuzzers/a.c", "CMakeLists.txt", Role.UNSHIPPED),
        ("os/test/src-jvm/ATests.scala", "os/src/A.scala", Role.TEST),
    ],
)
def test_roles_that_depend_on_a_neighbour(path, neighbour, role):
    assert (Layout([path, neighbour]).role(path), Layout([path]).role(path)) == (role, Role.SHIPPED)

"""A pack that would leave the project's code unread is not chosen, or else says so."""

import pytest

NO_TOOLS = ("--skip", "compile,tests,lint")
SCRIPT = "f() { echo; }\n"
C = {"ini.c": "int f(void) { return 1; }\n", "ini.h": "int f(void);\n"}


@pytest.mark.parametrize(
    ("files", "advice"),
    [(C | {"build.sh": SCRIPT}, "`cpp` scores most"), ({"json.lua": "", "bench/get.sh": SCRIPT}, "--pack")],
)
def test_stray_scripts_do_not_select_the_bash_pack(tree, files, advice):
    run = tree.write(files).sc("analyze", *NO_TOOLS)
    assert (run.code, advice in run.err) == (2, True)


@pytest.mark.parametrize("files", [{"scripts/a.sh": SCRIPT, "helper.py": ""}, {"test/a.bats": ""}])
def test_a_project_of_scripts_does(tree, files):
    assert tree.write(files).analyze(*NO_TOOLS).card["pack"] == "bash"


def test_a_marker_with_no_code_of_its_own_names_the_language_left_out(tree):
    run = tree.write({"package.json": "{}", "src/a.bash": SCRIPT}).analyze(*NO_TOOLS)
    assert "the code is in bash" in run.gate("crap")["reason"]


def test_scripts_for_ci_do_not_make_a_second_project(tree):
    files = C | {"CMakeLists.txt": "", "package.json": "{}", "ci/compare.js": ""}
    assert tree.write(files).analyze(*NO_TOOLS).card["pack"] == "cpp"

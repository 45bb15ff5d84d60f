import pytest

from support import require

SCRIPT = {"bin/calc.sh": "#!/bin/bash\none() {\n  echo 1\n}\n"}


@pytest.fixture(autouse=True)
def _tools():
    require("bats", "shellcheck")


def test_valid_scripts_of_every_kind_pass(tree):
    files = {
        "globs.sh": "#!/bin/bash\nshopt -s extglob\ncase $1 in @(a|b)) echo $1 ;; esac\n",
        "lib/sourced.sh": "greet() { echo hello; }\n",
        "other.sh": "#!/bin/zsh\nfor x (a b) echo $x\n",
        "test/helper.bash": 'check() { [ "$status" = 0 ]; }\n',
        "test/fixtures/broken.sh": "if then\n",
        "test/test_helper/bats-assert/test/own.bats": '@test "theirs" { false; }\n',
    }
    assert tree.write(files).analyze().status("types", "tests", "lint") == ["pass", "skipped", "pass"]


def test_a_shellcheckrc_turns_on_every_level(tree):
    run = tree.write({".shellcheckrc": "", "a.sh": "#!/bin/bash\necho $1\n"}).analyze()
    assert run.places("lint.failed") == [("a.sh", 2)]


def test_a_failure_in_a_helper_is_placed_in_the_test(tree):
    suite = 'check() {\n  echo "ok 9 printed"\n  false\n}\n@test "a" {\n  skip why\n}\n@test "b" {\n  check\n}\n'
    run = tree.write(SCRIPT | {"test/a.bats": suite}).analyze()
    (failure,) = run.found("test.failed")
    assert (failure["symbol"], failure["span"]["start_line"], failure["message"]) == ("b", 9, "`check' failed")


@pytest.mark.parametrize(
    ("suite", "status"),
    [
        ("", "skipped"),
        ('load test_helper/bats-assert/load\n@test "a" {\n  true\n}\n', "unavailable"),
        ('if then\n@test "a" {\n  true\n}\n', "fail"),
    ],
)
def test_a_suite_that_does_not_run_is_no_pass(tree, suite, status):
    assert tree.write(SCRIPT | {"test/a.bats": suite}).analyze().status("tests") == [status]

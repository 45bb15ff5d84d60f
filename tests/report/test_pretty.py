import os
import pty
import subprocess

import pytest
from rich.cells import cell_len

from support import BIN, PYPROJECT, STATIC, commands, environment, py_function


def pretty(tree, *arguments, **env):
    return tree.sc("analyze", "--format", "pretty", *arguments, **env).out


@pytest.mark.parametrize("width", [80, 160])
def test_thousands_of_findings_stay_short_and_fit(tree, width):
    name = "src/" + "a_long_folder_name/" * 6 + "模块.py"
    lint = f"for n in $(seq 5000); do echo {name}:$n: {'problem ' * 30}; done; exit 1"
    tree.write(commands(lint=lint) | {name: "".join(py_function(f"{'long_' * 12}{n}", 31) for n in range(40))})
    lines = pretty(tree, COLUMNS=width).splitlines()
    assert len(lines) < 130
    assert max(map(cell_len, lines)) <= width
    assert any("4,995 more" in line for line in lines)


def test_missing_coverage_leads_and_folds_what_follows_from_it(tree):
    out = pretty(tree.write(commands() | {"a.py": py_function("risky", 9)}))
    assert out.index("No coverage") < out.index("Gates")
    assert ("1 CRAP finding" in out, "crap.over_threshold" in out, "exit 1" in out) == (True, False, True)


def test_a_pass_names_what_did_not_run(tree):
    out = pretty(tree.commit(commands(test="true", lint="no-such-linter") | {"docs/conf.py": ""}), "-v")
    assert "could not run: lint" in out.splitlines()[2]
    assert all(words in out for words in ("PASS", "[ok]", "[??]", "[--]", "clean", "docs/conf.py", "Commands"))


def test_a_tools_output_stays_text(tree):
    tree.write(commands(lint=r"printf '[bold]x[/bold] \033[2J\033]0;title\007'; exit 1"))
    assert "[bold]x[/bold]" in pretty(tree)
    assert "\x1b" not in pretty(tree, NO_COLOR="1", CLICOLOR_FORCE="1")
    coloured = pretty(tree, CLICOLOR_FORCE="1")
    assert ("\x1b[1" in coloured, "\x1b[2J" in coloured, "\x1b]" in coloured) == (True, False, False)


def test_a_terminal_gets_live_progress_and_then_the_pretty_report(tree):
    tree.write(commands(test="while ! test -f seen; do sleep 0.1; done"))
    screen, terminal = pty.openpty()
    arguments = [BIN / "sc", "analyze", "--budget-seconds", "60"]
    with subprocess.Popen(arguments, cwd=tree.path, env=environment(TERM="xterm"), stdout=terminal, stderr=terminal):
        os.close(terminal)
        shown = b""
        while b"tests " not in shown:
            shown += os.read(screen, 4096)
        assert b"Gates" not in shown
        tree.write({"seen": ""})
        while b"exit " not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert b"PASS" in shown


def test_shipped_code_that_no_pack_scores_is_counted(tree):
    files = {"pyproject.toml": PYPROJECT, "a.py": "", "a.go": "package a\n", "a_test.go": "package a\n"}
    assert "not scored  1 file in another pack's language" in tree.write(files).analyze(*STATIC, "--format=pretty").out

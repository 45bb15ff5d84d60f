import codecs
import re
import shutil

import pytest

from scorecard.analysis.starter_config import write_config
from scorecard.config import Config, load_config
from scorecard.errors import ScorecardError
from support import py_project

OWN = '# ours, café\npack = "node"  # why\n\n[gates]\ncrap_threshold = 20 # agreed\n'


@pytest.fixture(autouse=True)
def no_user_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "none"))


def test_a_new_file_names_the_pack_and_changes_nothing(tree):
    run = tree.write(py_project()).sc("init", "--tools")
    assert (run.code, "python pack" in run.out, "nothing to install" in run.out) == (0, True, True)
    assert '# pack = "python"\n' in tree.read("analyzer.toml")
    assert load_config(tree.path) == Config()


def test_a_named_pack_is_set_and_an_unknown_one_writes_nothing(tree):
    with pytest.raises(ScorecardError, match="Did you mean `python`"):
        write_config(tree.path, "pyton")
    assert list(tree.path.iterdir()) == []
    write_config(tree.path, "Python, command")
    assert load_config(tree.path) == Config(pack="python,command")


def test_with_no_pack_it_says_what_to_set(tree):
    assert "Set `pack` in it, because no pack fits" in write_config(tree.path)
    assert load_config(tree.path) == Config()


@pytest.mark.parametrize(("mark", "newline"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n")])
def test_an_existing_file_keeps_every_other_byte(tree, mark, newline):
    data = mark + OWN.replace("\n", newline).encode()
    file = tree.write({"analyzer.toml": data}).path / "analyzer.toml"
    assert "left as it is" in write_config(tree.path)
    assert file.read_bytes() == data
    write_config(tree.path, "python")
    assert file.read_bytes() == data.replace(b"node", b"python")


def test_the_pack_goes_above_the_tables(tree):
    write_config(tree.write({"analyzer.toml": "[gates]\n# agreed\nmax_violations = 2"}).path, "go")
    config = load_config(tree.path)
    assert (config.pack, config.gates.max_violations, "# agreed" in tree.read("analyzer.toml")) == ("go", 2, True)


@pytest.mark.parametrize(
    ("data", "cause"), [(OWN.encode("utf-16"), "not UTF-8"), (OWN.encode("latin-1"), "not UTF-8"), (b"[", "not valid")]
)
def test_a_file_that_cannot_be_edited_safely_is_left_alone(tree, data, cause):
    with pytest.raises(ScorecardError, match=cause):
        write_config(tree.write({"analyzer.toml": data}).path, "python")
    assert (tree.path / "analyzer.toml").read_bytes() == data


@pytest.fixture
def init_tools(tree, tmp_path):
    """Runs in a Node project with no linter, where npm only records its arguments."""
    npm = tmp_path / "bin" / "npm"
    npm.parent.mkdir()
    npm.write_text('#!/bin/sh\n[ "$1" = install ] || exit 0\necho "$@" >>asked\necho refused >&2\nexit "$NPM_EXIT"\n')
    npm.chmod(0o755)
    tree.write({"package.json": "{}", "a.js": "1;\n"})
    return lambda *args, stdin="", code=0: tree.sc(
        "init", "--tools", *args, stdin=stdin, PATH=npm.parent, NPM_EXIT=code
    )


def test_nothing_is_installed_without_a_yes(tree, init_tools):
    unanswered, declined = init_tools(), init_tools(stdin="\n")
    assert (unanswered.code, "add --yes" in unanswered.err) == (2, True)
    assert (declined.code, "npm install -D @biomejs/biome" in declined.err) == (0, True)
    assert not (tree.path / "asked").exists() and not (tree.path / "biome.json").exists()


def test_a_failed_install_is_reported_and_a_good_one_gets_its_settings(tree, init_tools):
    failed = init_tools("--yes", code=1)
    assert (failed.code, "failed: refused" in failed.out, (tree.path / "biome.json").exists()) == (1, True, False)
    done = init_tools(stdin="Y\n")
    assert (done.code, "wrote biome.json" in done.out, "node is not installed" in done.out) == (0, True, True)
    assert tree.read("asked") == "install -D @biomejs/biome\n" * 2


@pytest.mark.parametrize(
    ("files", "offered"),
    [
        ({"Cargo.toml": ""}, ["rustup component add clippy", "cargo install cargo-llvm-cov", "add llvm-tools"]),
        ({"go.mod": "module demo\n", ".golangci.yml": ""}, ["go install github.com/golangci/golangci-lint"]),
        ({"go.mod": "module demo\n"}, []),
    ],
)
def test_what_a_bare_toolchain_is_offered(tree, tmp_path, files, offered):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/env").symlink_to(shutil.which("env"))
    for name in ("cargo", "rustup", "go"):
        (tmp_path / "bin" / name).write_text('#!/bin/sh\n[ "${1#--}" = version ] && echo 1.0\n')
        (tmp_path / "bin" / name).chmod(0o755)
    lines = re.findall("run `(.*)`", tree.write(files).sc("init", "--tools", stdin="n\n", PATH=tmp_path / "bin").err)
    assert all(command in line for command, line in zip(offered, lines, strict=True))

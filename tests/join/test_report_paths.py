from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorecard.workspace.report_paths import PathMatcher
from support import Tree

FILES = ["index.js", "a/src/util.py", "b/src/util.py", "pkg/only.py", "src/lib.rs", "caf\u00e9/x y.js"]


@pytest.mark.parametrize(
    ("path", "roots", "expected"),
    [
        ("./a/../b/src/util.py", (), "b/src/util.py"),
        ("/ci/build/a/src/util.py", (), "a/src/util.py"),
        ("c:\\Agent\\A\\Src\\Util.py", (), "a/src/util.py"),
        ("file:///C:/ci/caf%C3%A9/x%20y.js", (), "caf\u00e9/x y.js"),
        ("/Users/ci/cafe\u0301/x y.js", (), "caf\u00e9/x y.js"),
        ("only.py", (), "pkg/only.py"),
        ("../pkg/only.py", (), "pkg/only.py"),
        ("util.py", ("/ci/b/src", "/ci/docs"), "b/src/util.py"),
        ("src/util.py", ("a",), "a/src/util.py"),
        ("pkg/only.py", ("/useless",), "pkg/only.py"),
        ("util.py", ("/ci/a/src", "/ci/b/src"), None),
        ("src/util.py", (), None),
        ("nly.py", (), None),
        ("other/only.py", (), None),
        ("/ci/other/only.py", (), None),
        ("node_modules/x/index.js", (), None),
        ("/ci/node_modules/x/index.js", (), None),
        ("/opt/env/site-packages/pkg/only.py", (), None),
        ("only.py", ("/opt/env/site-packages/pkg",), None),
        (f"/rustc/{'0' * 40}/library/core/src/lib.rs", (), None),
        ("/home/ci/.cargo/registry/src/index/x-1.0/src/lib.rs", (), None),
        ("", (), None),
        ("a\0b", (), None),
    ],
)
def test_paths_from_anywhere(tmp_path, path, roots, expected):
    assert PathMatcher(tmp_path, FILES).match(path, roots) == expected


def test_real_files_that_are_not_the_projects(tmp_path):
    Tree(tmp_path).write({"p/u.py": "1", "p/build/u.py": "1", "checkout/u.py": "1", "other/u.py": "2"})
    (tmp_path / "link").symlink_to(tmp_path / "p")
    for root in ("p", "link"):
        matcher = PathMatcher(tmp_path / root, ["u.py"])
        folders = ("p", "link", "checkout", "other", "p/build")
        assert [matcher.match(f"{tmp_path}/{folder}/u.py") for folder in folders] == ["u.py"] * 3 + [None] * 2
        assert matcher.match("build/u.py") is None


def test_go_import_paths_go_through_their_module(tmp_path):
    files = {"go.mod": "\ufeffmodule example.com/m/v2 // x\r\n", "tools/go.mod": 'module "example.com/m/v2/kit"\n'}
    files |= dict.fromkeys(["a.go", "v2/a.go", "kit/a.go", "tools/a.go", "errors.go"], "")
    Tree(tmp_path).commit(files)
    matcher = PathMatcher(tmp_path, list(files))
    paths = ["example.com/m/v2/a.go", "example.com/m/v2/kit/a.go", "example.com/m/v2/gone/a.go", "errors/errors.go"]
    assert [matcher.match(path, import_path=True) for path in paths] == ["a.go", "tools/a.go", None, None]
    assert PathMatcher(tmp_path / "v2", ["a.go"]).match("example.com/m/v2/v2/a.go", import_path=True) == "a.go"
    assert PathMatcher(tmp_path / "v2", ["a.go"]).match("example.com/m/v2/a.go", import_path=True) is None


def test_a_jvm_file_is_found_by_its_declared_package(tmp_path):
    files = {"src/x/A.kt": "package com.one\n", "src/y/A.kt": "package com.two\n"}
    Tree(tmp_path).write(files)
    matcher = PathMatcher(tmp_path, list(files))
    assert [matcher.match(f"com/{name}/A.kt") for name in ("one", "two", "three")] == [*files, None]


PATHS = st.lists(st.sampled_from("abc"), max_size=3).map(lambda folders: "/".join([*folders, "f.py"]))


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(PATHS, unique=True, max_size=5), PATHS)
def test_the_matcher_never_guesses(files, path):
    found = PathMatcher(Path("/no/such/tree"), files).match(path)
    assert found == PathMatcher(Path("/no/such/tree"), files[::-1]).match(path)
    longer = [file for file in files if file.endswith(f"/{path}")]
    shorter = [file for file in files if path.endswith(f"/{file}")]
    if path in files:
        assert found == path
    elif longer:
        assert found == (longer[0] if len(longer) == 1 else None)
    else:
        assert found == max(shorter, key=len, default=None)

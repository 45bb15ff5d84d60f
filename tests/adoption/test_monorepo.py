import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorecard.analysis.projects import list_projects
from scorecard.config import Config
from scorecard.inheritance import rebased
from scorecard.workspace.files import path_filter
from support import PYPROJECT, commands, lcov, py_function, token

JS = "export function f() {}\n"
ALL_HIT = dict.fromkeys(range(1, 19), 1)


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def package(folder, **manifest):
    return under(folder, {"package.json": json.dumps(manifest), "index.js": JS})


def crate(folder, extra=""):
    return under(folder, {"Cargo.toml": f"[package]\n{extra}", "src/lib.rs": "fn f() {}\n"})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param(
            {"pyproject.toml": PYPROJECT, "app.py": ""} | package("web") | package("examples/a") | package("a/b"),
            {".": "python", "web": "node"},
            id="a child, but no example and nothing deeper",
        ),
        pytest.param(
            {
                "package.json": '{"scripts": {"test": "npm run all", "all": "pnpm -r test"}}',
                "pnpm-workspace.yaml": "packages:\n  # ours\n  - 'x/**'\n  - \"!x/off\"\ncatalog:\n  - y/*\n",
                "x/empty/package.json": "{}",
            }
            | package("x/deep/a")
            | package("x/off")
            | package("y/b"),
            {".": "node", "x/deep/a": "node"},
            id="pnpm",
        ),
        pytest.param(
            {"package.json": '{"workspaces": ["p/*"], "scripts": {"test": "vitest"}}'}
            | package("p/a")
            | package("p/b", scripts={"test": "jest"}),
            {".": "node", "p/b": "node"},
            id="a member that the root tests",
        ),
        pytest.param(
            {"release.sh": "true\n"} | package("pkgs/a") | package("pkgs/b"),
            {"pkgs/a": "node", "pkgs/b": "node"},
            id="no marker at the root, and most code under a folder of any name",
        ),
        pytest.param(
            {"a.sh": "true\n", "b.sh": "true\n"} | package("tools/a"),
            {".": "bash"},
            id="a hint holds while most code is its own",
        ),
        pytest.param(
            {"web/package.json": '{"workspaces": {"packages": ["libs/*"]}}'} | package("web/libs/a"),
            {"web/libs/a": "node"},
            id="a workspace in a child",
        ),
        pytest.param(
            {"Cargo.toml": '[workspace]\nexclude = ["c"]\n'} | crate("a") | crate("b", "[workspace]") | crate("c"),
            {".": "rust", "b": "rust", "c": "rust"},
            id="cargo",
        ),
        pytest.param(
            {"pom.xml": "<module>a</module>"} | {f"{m}/{n}": "" for m in "ab" for n in ("pom.xml", "src/A.java")},
            {".": "java", "b": "java"},
            id="maven",
        ),
        pytest.param(
            {"go.work": "use ./a\n"} | {f"{m}/{n}": "" for m in "ab" for n in ("go.mod", "a.go")},
            {".": "go", "b": "go"},
            id="go",
        ),
        pytest.param(
            {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["p/*"]\n', "tests/test_all.py": ""}
            | {f"p/{name}": "" for name in ("a/pyproject.toml", "a/a.py", "b/setup.py", "b/b.py", "b/tests/test_b.py")},
            {".": "python", "p/b": "python"},
            id="uv",
        ),
    ],
)
def test_discovery(tree, files, expected):
    assert {project.path: project.pack for project in list_projects(tree.write(files).path, Config())} == expected


SEGMENT = st.sampled_from(["a", "b", "c"])
PATTERN = st.lists(st.sampled_from(["a", "b", "*", "**"]), min_size=1, max_size=3).map("/".join)


@given(
    PATTERN, st.sampled_from(["{}", "/{}"]), st.lists(SEGMENT, min_size=1, max_size=2), st.lists(SEGMENT, min_size=1)
)
def test_an_inherited_pattern_matches_the_same_files(pattern, form, folder, inside):
    pattern, path, file = form.format(pattern), "/".join(folder), "/".join(inside)
    assert path_filter(rebased([pattern], path))(file) == path_filter([pattern])(f"{path}/{file}")


@pytest.fixture
def monorepo(tree):
    tree.write(under("services/api", commands(test="true") | {"a.py": py_function("f", 2)}))
    return tree.commit(under("libs/tax", commands(test="true") | {"a.py": py_function("risky", 9)}))


def test_the_top_shows_the_worst_and_merged_jobs_give_the_same(monorepo, tmp_path):
    whole = monorepo.write({".env": token()}).analyze()
    assert {p["path"]: p["verdict"] for p in whole.card["projects"]} == {"services/api": "pass", "libs/tax": "fail"}
    assert (whole.code, whole.row("risky")["file"], whole.places("secrets.")) == (1, "libs/tax/a.py", [(".env", 1)])
    assert whole.gate("crap")["reason"].startswith("tax: 1 function")
    jobs = [tmp_path / "api.json", tmp_path / "tax.json"]
    for job in jobs:
        monorepo.analyze("--project", job.stem, "--out", job)
    merged = monorepo.sc("merge", *reversed(jobs), "--top", "0")
    for key in ("verdict", "gates", "scores", "ratings", "metrics", "crap", "findings", "projects"):
        assert merged.card[key] == whole.card[key]
    assert "libs/tax" in monorepo.sc("merge", jobs[0]).err
    assert "[xx]  libs/tax" in monorepo.sc("merge", jobs[1], "--partial", "--format", "pretty").out


def test_mistakes(monorepo, tmp_path):
    assert "Did you mean `api`" in monorepo.analyze("--project", "apy").err
    monorepo.write({"new.json": '{"schema": 99}', "other.json": "[]"})
    assert "Upgrade sc" in monorepo.sc("merge", "new.json").err
    assert "not a scorecard" in monorepo.sc("merge", "other.json").err
    assert "services/api" in monorepo.sc("projects", "--format", "pretty").out


def test_settings_are_inherited_and_own_files_and_flags_win(monorepo):
    assert monorepo.write({"analyzer.toml": '[scope]\nexclude = ["libs/*/a.py"]\n'}).analyze().names == ["f"]
    assert monorepo.write({"analyzer.toml": "[gates]\ncrap_threshold = 90\n"}).analyze().code == 0
    monorepo.write(under("libs/tax", commands("[gates]\ncrap_threshold = 89\n")))
    assert (monorepo.analyze().code, monorepo.analyze("--threshold", "90").code) == (1, 0)


def test_one_baseline_one_diff_and_one_report_serve_every_project(monorepo):
    run = monorepo.write({"r.info": lcov("services/api/a.py", ALL_HIT)}).analyze("--coverage", "r.info")
    assert (run.row("f")["coverage"], run.row("risky")["coverage"]) == (1, None)
    assert (monorepo.sc("baseline").code, monorepo.analyze().code) == (0, 0)
    run = monorepo.commit().write({"services/api/b.py": py_function("risky", 9)}).analyze("--diff")
    assert (run.places("crap."), run.card["scope"]["paths"]) == ([("services/api/b.py", 1)], ["services/api/b.py"])

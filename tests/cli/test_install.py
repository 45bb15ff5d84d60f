import subprocess
import sys
import zipfile

from support import REPOSITORY, environment, py_project


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tree, tmp_path):
    def run(*argv, cwd=tmp_path, **env):
        return subprocess.run(argv, cwd=cwd, env=environment(**env), check=True, capture_output=True, text=True).stdout

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=REPOSITORY)
    (wheel,) = tmp_path.glob("*.whl")
    tracked = run("git", "ls-files", "src", "packs", cwd=REPOSITORY).split()
    assert {name.partition("/")[2] for name in tracked} <= set(zipfile.ZipFile(wheel).namelist())

    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    assert run(sys.executable, "-c", "import scorecard; print(scorecard.__file__)", PYTHONPATH=site).startswith(
        str(site)
    )
    for command in ("sc", "scorecard"):
        assert '"verdict": "pass"' in run(
            site / "bin" / command, "analyze", tree.write(py_project()).path, PYTHONPATH=site
        )

import io
import subprocess
import sys
import tarfile
import zipfile

import pytest

from scorecard.errors import ScorecardError
from scorecard.run import images
from support import REPOSITORY, commands, environment, py_project

CERTIFICATE = "-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----\n"


def test_the_sdk_is_not_imported_when_the_host_has_every_tool(tree):
    script = "import sys; from scorecard.cli import main; main(); sys.exit('docker' in sys.modules)"
    argv = [sys.executable, "-c", script, "analyze", tree.write(py_project()).path]
    done = subprocess.run(argv, env=environment(), capture_output=True, text=True)
    assert (done.returncode, '"verdict": "pass"' in done.stdout) == (0, True)


def test_a_missing_tool_says_that_no_engine_answers_unless_the_container_is_off(tree):
    def fix(extra):
        run = tree.write(commands(extra, test="no-such-program --all")).analyze()
        assert (run.code, run.gate("tests")["reason"]) == (2, "no-such-program is not installed")
        return run.found("engine.unavailable")[0]["suggested_action"]

    assert f"cannot stand in: no container engine answers at {environment()['DOCKER_HOST']}" in fix("")
    assert "container" not in fix("[container]\nenabled = false\n")


@pytest.mark.parametrize("line", ["no-such-program || true", "f () { true; }; f", "if true; then :; fi", "A=1 true"])
def test_a_line_that_needs_no_first_program_runs_on_the_host(tree, line):
    assert tree.write(commands(test=line)).analyze().status("tests") == ["pass"]


def test_building_with_no_engine(tree):
    run = tree.sc("image", "build")
    assert (run.code, run.err.startswith("sc: no container engine answers")) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_certificates_of_a_bundle_are_sent(tmp_path, encoding):
    bundle = tmp_path / "bundle.pem"
    bundle.write_text(f"a note\n{CERTIFICATE}other text\n{CERTIFICATE}", encoding=encoding, newline="\r\n")
    with tarfile.open(fileobj=images.build_context(images.Build(tag="t", ca_bundle=bundle))) as context:
        assert sorted(context.getnames()) == ["Dockerfile", "ca-bundle.crt", "install-toolchains"]
        assert context.extractfile("ca-bundle.crt").read().decode() == CERTIFICATE * 2
    bundle.write_text("nothing", encoding=encoding)
    with pytest.raises(ScorecardError, match="holds no certificate"):
        images.build_context(images.Build(tag="t", ca_bundle=bundle))


def test_the_ci_image_gets_a_wheel_that_installs_and_can_build_images_itself(tmp_path):
    with tarfile.open(fileobj=images.build_context(images.Build(tag="t", ci=True))) as context:
        (name,) = set(context.getnames()) - {"Dockerfile"}
        (tmp_path / name).write_bytes(context.extractfile(name).read())
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-deps", "--no-compile", "--target", site]
    subprocess.run([*pip, tmp_path / name], check=True)
    assert (site / "bin/sc").exists() and (site / "scorecard_packs/python/helpers/sc_record.py").exists()
    assert dockerfile_sent_by(site) == (REPOSITORY / "docker/Dockerfile").read_bytes()


def test_the_published_wheel_carries_the_bundled_files(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {f"scorecard/shipped/{name}" for name in images.bundled.NAMES} <= set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    assert dockerfile_sent_by(tmp_path / "site") == (REPOSITORY / "docker/Dockerfile").read_bytes()


def dockerfile_sent_by(site):
    script = (
        "import sys; from scorecard.run import images; assert images.__file__.startswith(sys.argv[1]);"
        "sys.stdout.buffer.write(images.build_context(images.Build(tag='t')).read())"
    )
    sent = subprocess.check_output([sys.executable, "-c", script, site], env=environment(PYTHONPATH=site))
    with tarfile.open(fileobj=io.BytesIO(sent)) as context:
        return context.extractfile("Dockerfile").read()

"""A Docker engine of the tests' own, which leaves the machine's network alone, with a slim tools image in it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import docker
import pytest

from support import Tree, eventually, require, unavailable

NO_NETWORKING = ["--bridge=none", "--iptables=false", "--ip6tables=false", "--ip-forward=false", "--ip-masq=false"]
APT_SOURCES = Path("/etc/apt/sources.list.d/debian.sources")


@contextmanager
def running_engine(folder):
    host = f"unix://{folder}/docker.sock"
    (folder / "daemon.json").write_text(json.dumps({"deprecated-key-path": f"{folder}/key.json"}))
    places = {"config-file": "daemon.json", "data-root": "data", "exec-root": "exec", "pidfile": "pid"}
    argv = ["dockerd", "-H", host, *(f"--{option}={folder / name}" for option, name in places.items()), *NO_NETWORKING]
    with (folder / "log").open("wb") as log:
        daemon = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        assert eventually(lambda: daemon.poll() is not None or "API listen on" in (folder / "log").read_text())
        if daemon.poll() is not None:
            unavailable(f"the container engine does not start here: {(folder / 'log').read_text()[-500:]}")
        yield host
    finally:
        daemon.terminate()
        daemon.wait()
        subprocess.run(["umount", folder / "exec/netns/default"], capture_output=True)


def debian_13(cache):
    """A base image made from this machine's package mirror, so that no container registry is needed."""
    archive, draft, sources = (cache / name for name in ("debian-13.tar", "draft.tar", "debian-13.sources"))
    if not archive.exists():
        sources.write_text(re.sub(r"\bbookworm\b", "trixie", APT_SOURCES.read_text()))
        subprocess.run(["mmdebstrap", "--quiet", "--variant=apt", "trixie", draft, sources], check=True)
        draft.rename(archive)
    return archive


@pytest.fixture(scope="session")
def docker_host(pytestconfig):
    require("dockerd", "mmdebstrap", "setpriv")
    if os.geteuid() != 0 or not APT_SOURCES.exists():
        unavailable("starting a container engine takes root on Debian")
    # Not under pytest's folder, whose path is too long for a socket.
    with tempfile.TemporaryDirectory(prefix="sc-engine-") as folder, running_engine(Path(folder)) as host:
        with docker.APIClient(host, timeout=600) as api:
            api.import_image_from_file(str(debian_13(pytestconfig.cache.mkdir("container"))), repository="test-base")
        options = ["--base", "test-base", "--toolchains", "bash", "--network", "host"]
        built = Tree(Path(folder) / "work").sc("image", "build", *options, DOCKER_HOST=host)
        assert (built.code, built.out) == (0, "Built scorecard-tools.\n"), built.err
        yield host


@pytest.fixture
def engine(docker_host):
    """Its API. No test may leave a container in it."""
    with docker.APIClient(docker_host) as api:
        yield api
        assert api.containers(all=True) == []


@pytest.fixture
def bare(docker_host, engine, tmp_path):
    """The environment of a machine that has git, the engine and no other tool."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    return {"PATH": tmp_path / "bin", "DOCKER_HOST": docker_host, "XDG_CACHE_HOME": tmp_path / "cache"}

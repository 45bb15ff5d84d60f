"""Runs commands in one container, which sees this machine's folders at their own paths."""

import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorecard.config import Container
from scorecard.run.docker_api import ContainerError, connect, inspect_image, requests_to
from scorecard.run.host import GRACE_SECONDS
from scorecard.run.runner import Runner
from scorecard.run.stop import Stop

if TYPE_CHECKING:
    from docker import APIClient

_ALWAYS_PASSED = ("TZ", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy")
_SHARE_OF_MEMORY = 0.8
_KILLED = 128 + signal.SIGKILL
"""What a command ends with when it runs out of memory, or its container is removed."""
_FIRST_POLL_SECONDS = 0.005
_LONGEST_POLL_SECONDS = 0.2

# The engine makes each command the leader of a process group. Its output goes straight to the spool, not through us.
_COMMAND = """
echo $$ >"$1.pid"
exec </dev/null >"$1" 2>"$2"
cd "$3" || exit 127
shift 3
trap : TERM
(exec "$@")
code=$?
kill -s TERM 0
exit $code
"""
_SIGNAL = 'read -r group <"$2.pid" && kill -s "$1" -- "-$group"'
# Some tools refuse a user with no name. The host's git has already trusted the repository.
_PREPARE = """
getent passwd "$1" || echo "scorecard:x:$1:$2::$3:/bin/sh" >>/etc/passwd
getent group "$2" || echo "scorecard:x:$2:" >>/etc/group
printf '[safe]\\n\\tdirectory = *\\n' >>/etc/gitconfig
"""


@contextmanager
def open_container(
    root: Path, spool: Path, stop: Stop, settings: Container, folders: Sequence[Path]
) -> Iterator["ContainerRunner"]:
    """`folders` hold the project. Raises `ContainerError` if there is no engine or no image; nothing is pulled."""
    with connect() as api, ExitStack() as stack:
        image = inspect_image(api, settings.image)
        home = _home(spool)
        shared = _outermost([*folders, spool, home])
        with requests_to(f"start {settings.image}"):
            container = stack.enter_context(_started(api, image["Id"], settings.network, shared, home))
        env = dict(setting.partition("=")[::2] for setting in image["Config"].get("Env") or ())
        env |= {name: os.environ[name] for name in (*_ALWAYS_PASSED, *settings.env) if name in os.environ}
        yield ContainerRunner(root, spool, stop, env | {"HOME": str(home), "CI": "true"}, api, container, shared)


@contextmanager
def _started(api: "APIClient", image: str, network: str | None, shared: Sequence[Path], home: Path) -> Iterator[str]:
    """The container lives while we hold its input open, so the engine removes it even if sc is killed."""
    from docker.types import Mount

    engine = api.info()
    # A rootless engine maps its root to the caller.
    rootless = "name=rootless" in (engine.get("SecurityOptions") or ())
    user, group = ("0", "0") if rootless else (str(os.getuid()), str(os.getgid()))
    host_config = api.create_host_config(
        auto_remove=True,
        init=True,
        mem_limit=int(engine["MemTotal"] * _SHARE_OF_MEMORY),
        mounts=[Mount(str(folder), str(folder), type="bind") for folder in shared],
        network_mode=network,
        group_add=[] if rootless else list(map(str, os.getgroups())),
        security_opt=["label=disable"],  # or SELinux would hide the mounts, short of relabelling the user's files
    )
    container: str = api.create_container(
        image, entrypoint=["cat"], user=f"{user}:{group}", stdin_open=True, host_config=host_config
    )["Id"]
    with ExitStack() as lifeline:
        try:
            attached = lifeline.enter_context(closing(api.attach_socket(container, {"stdin": 1, "stream": 1})))
            # The SDK hangs the response on the socket. Left open, it prints an error when it is collected.
            lifeline.enter_context(closing(getattr(attached, "_response", attached)))
            api.start(container)
            prepare = ["/bin/sh", "-c", _PREPARE, "sh", user, group, str(home)]
            api.exec_start(api.exec_create(container, prepare, user="0")["Id"])
            yield container
        finally:
            with suppress(ContainerError), requests_to("remove the container"):
                api.remove_container(container, v=True, force=True)


def _home(spool: Path) -> Path:
    """Kept between runs where it can be, since Maven, Cargo and Go download into it."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "sc" / "container-home"
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home.resolve() if os.access(home, os.W_OK) else Path(tempfile.mkdtemp(dir=spool))


def _outermost(folders: Sequence[Path]) -> list[Path]:
    return sorted({folder for folder in folders if not set(folder.parents).intersection(folders)})


class ContainerRunner(Runner):
    name = "container"

    def __init__(
        self,
        root: Path,
        spool: Path,
        stop: Stop,
        env: Mapping[str, str],
        api: "APIClient",
        container: str,
        shared: Sequence[Path],
    ) -> None:
        super().__init__(root, spool, stop)
        self.env = env
        self._api = api
        self._container = container
        self._shared = shared

    def which(self, program: str) -> str | None:
        return self.ask("/bin/sh", "-c", 'command -v "$1"', "sh", program)

    def adopt(self, folder: Path) -> None:
        for link in [entry for entry in folder.rglob("*") if entry.is_symlink() and entry.exists()]:
            target = link.resolve()
            if not any(map(target.is_relative_to, self._shared)):
                link.unlink()
                (shutil.copytree if target.is_dir() else shutil.copy)(target, link)

    def _execute(
        self, argv: Sequence[str], cwd: Path, env: Mapping[str, str], stdout: Path, stderr: Path, stop: Stop
    ) -> int:
        stdout.touch()
        stderr.touch()
        try:
            with requests_to("run the command"):
                job = self._launch(_COMMAND, [str(stdout), str(stderr), str(cwd), *argv], env)
                return self._wait(job, stdout, stop)
        except ContainerError as error:
            stderr.write_text(f"{error}\n", encoding="utf-8")
            return -signal.SIGKILL  # an exit code could be taken for the tool's own verdict

    def _launch(self, script: str, arguments: Sequence[str], env: Mapping[str, str]) -> str:
        argv = ["/bin/sh", "-c", script, "sh", *arguments]
        job: str = self._api.exec_create(self._container, argv, environment=dict(env))["Id"]
        self._api.exec_start(job, detach=True)
        return job

    def _wait(self, job: str, stdout: Path, stop: Stop) -> int:
        """The engine cannot signal a command, so a second command does."""
        code = self._exit_code(job, stop)
        for name in ("TERM", "KILL"):
            if code is None:
                self._launch(_SIGNAL, [name, str(stdout)], {})
                with Stop().child(GRACE_SECONDS) as grace:
                    code = self._exit_code(job, grace)
        return -signal.SIGKILL if code is None or code == _KILLED else code

    def _exit_code(self, job: str, stop: Stop) -> int | None:
        """None if `stop` fires first."""
        pause = _FIRST_POLL_SECONDS
        while not stop.reason:
            time.sleep(pause)
            state = self._api.exec_inspect(job)
            if not state["Running"] and state["ExitCode"] is not None:
                return int(state["ExitCode"])
            pause = min(pause * 1.5, _LONGEST_POLL_SECONDS)
        return None

"""Builds the tools image and the CI image."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from scorecard import bundled
from scorecard.config import Container
from scorecard.errors import ScorecardError
from scorecard.run.docker_api import ContainerError, connect, inspect_image, requests_to
from scorecard.text import decode

TOOLS_IMAGE = Container().image
CI_IMAGE = "scorecard-ci"
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")


class Build(Struct, frozen=True, kw_only=True):
    tag: str
    ci: bool = False
    base: str | None = None
    toolchains: str | None = None
    ca_bundle: Path | None = None
    network: str | None = None


def build_image(build: Build) -> Iterator[str]:
    """Yields the engine's log as it comes."""
    context = build_context(build)
    arguments = {"BASE": build.base, "TOOLCHAINS": build.toolchains}
    with connect() as api, requests_to(f"build {build.tag}"):
        if build.ci and not build.base:
            inspect_image(api, TOOLS_IMAGE)  # or the engine would look for that name in a public registry
        for event in api.build(
            fileobj=context,
            custom_context=True,
            tag=build.tag,
            buildargs={name: value for name, value in arguments.items() if value},
            network_mode=build.network,
            rm=True,
            forcerm=True,
            decode=True,
        ):
            if "error" in event:
                raise ContainerError(
                    f"{build.tag} was not built: {event['error'].strip()}\n"
                    "If a download failed, try --network host, --ca-bundle FILE or --base IMAGE."
                )
            yield event.get("stream", "")


def build_context(build: Build) -> io.BytesIO:
    files = {"ca-bundle.crt": _certificates(build.ca_bundle)} if build.ca_bundle else {}
    if build.ci:
        name, wheel = _own_wheel()
        return _archive(files | {"Dockerfile": bundled.read("docker/Dockerfile.ci"), name: wheel})
    return _archive(files | {name: bundled.read(f"docker/{name}") for name in ("Dockerfile", "install-toolchains")})


def _certificates(bundle: Path) -> bytes:
    """Only these: a private key in the same file must not end up in an image."""
    found = _CERTIFICATE.findall(decode(bundle.read_bytes()))
    if not found:
        raise ScorecardError(f"--ca-bundle: {bundle} holds no certificate in PEM form. Name a file that does.")
    return "".join(f"{certificate}\n" for certificate in found).replace("\r", "").encode()


def _archive(files: Mapping[str, bytes]) -> io.BytesIO:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    data.seek(0)
    return data


def _own_wheel() -> tuple[str, bytes]:
    """This very sc, packed again, so that the image needs neither a checkout nor a published release."""
    installed = distribution("scorecard-cli")
    stem = f"scorecard_cli-{installed.version}"
    files = {f"scorecard/shipped/{name}": bundled.read(name) for name in bundled.NAMES}
    for package in sorted({entry.module.partition(".")[0] for entry in installed.entry_points}):
        files |= _package_files(package)
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{name},,\n" for name in [*files, record]).encode()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(zipfile.ZipInfo(name), content)  # with no date, so that the engine's cache holds
    return f"{stem}-py3-none-any.whl", data.getvalue()


def _package_files(package: str) -> dict[str, bytes]:
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(folder.parent).as_posix(): file.read_bytes() for file in files}

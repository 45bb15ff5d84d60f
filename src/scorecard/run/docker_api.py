"""The connection to a container engine. The Docker SDK is slow to import, so that waits until it is needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from scorecard.config import Container
from scorecard.errors import ScorecardError

if TYPE_CHECKING:
    from docker import APIClient

_ANSWER_SECONDS = 5
_REQUEST_SECONDS = 60


class ContainerError(ScorecardError):
    """The engine is absent, lacks the image or refuses a request."""


def connect() -> "APIClient":
    """To the engine that `DOCKER_HOST` or the current Docker context names."""
    import docker

    try:
        api = docker.from_env(timeout=_ANSWER_SECONDS).api
    except (docker.errors.DockerException, OSError, ValueError) as error:
        place = f" at {host}" if (host := os.environ.get("DOCKER_HOST")) else ""
        if "PermissionError" in str(error):
            raise ContainerError(f"the container engine{place} refuses this user. Join the docker group.") from error
        raise ContainerError(
            f"no container engine answers{place}. Start Docker, or point DOCKER_HOST at it."
        ) from error
    api.timeout = _REQUEST_SECONDS
    return api


@contextmanager
def requests_to(purpose: str) -> Iterator[None]:
    """Rewords the SDK's failures. `purpose` completes "the engine could not"."""
    from docker.errors import DockerException
    from urllib3.exceptions import HTTPError

    try:
        yield
    except (DockerException, HTTPError, OSError) as error:
        cause = str(getattr(error, "explanation", None) or error).strip().rstrip(".")
        raise ContainerError(f"the container engine could not {purpose}: {cause}.") from error


def inspect_image(api: "APIClient", name: str) -> dict[str, Any]:
    from docker.errors import ImageNotFound

    with requests_to(f"look for the image {name}"):
        try:
            image: dict[str, Any] = api.inspect_image(name)  # type: ignore[no-untyped-call]
        except ImageNotFound:
            tag = "" if name == Container().image else f" --tag {name}"
            raise ContainerError(f"the image {name} is not built. Run `sc image build{tag}`.") from None
    return image

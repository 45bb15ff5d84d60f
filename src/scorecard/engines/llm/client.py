"""One call to an OpenAI-compatible `/chat/completions`, and to nothing else."""

import http.client
import re
import threading
import urllib.error
import urllib.request
from concurrent.futures import Future
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from scorecard.run.stop import Stop

_MOST_BYTES = 1024 * 1024
_ERROR_BYTES = 4096


class ModelError(Exception):
    """The model gave no usable answer."""

    def __init__(self, cause: str, fix: str = "Check that the server runs, and the [llm] settings.") -> None:
        super().__init__(cause)
        self.fix = fix


class _Message(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(Struct):
    choices: list[_Choice]


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        return None


def complete(endpoint: str, key: str | None, body: dict[str, Any], stop: Stop) -> str:
    """The answer's text. The call is left behind when `stop` fires: a socket's timeout cannot end a slow trickle."""
    answer: Future[bytes] = Future()
    settled = threading.Event()

    def call() -> None:
        try:
            answer.set_result(_post(f"{endpoint.rstrip('/')}/chat/completions", key, body))
        except ModelError as error:
            answer.set_exception(error)
        finally:
            settled.set()

    threading.Thread(target=call, daemon=True).start()
    with stop.calling(lambda _: settled.set()):
        settled.wait()
    if not answer.done():
        raise ModelError(
            "the model did not answer in time", "Raise llm.timeout_seconds, or lower llm.max_prompt_chars."
        )
    return _content(answer.result())


def _post(url: str, key: str | None, body: dict[str, Any]) -> bytes:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
    # A proxy could read plain HTTP, so one from the environment is used only to tunnel TLS.
    proxies = urllib.request.ProxyHandler(None if urlsplit(url).scheme == "https" else {})
    try:
        request = urllib.request.Request(url, msgspec.json.encode(body), headers)
        with urllib.request.build_opener(proxies, _NoRedirects).open(request) as response:
            data: bytes = response.read(_MOST_BYTES + 1)
    except urllib.error.HTTPError as error:
        raise _refusal(url, error) from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ModelError(f"{url} could not be reached ({getattr(error, 'reason', type(error).__name__)})") from None
    if len(data) > _MOST_BYTES:
        raise ModelError("the answer is over 1 MiB")
    return data


def _refusal(url: str, error: urllib.error.HTTPError) -> ModelError:
    complaint = _complaint(error)
    cause = f"{url} answered {error.code} {complaint}"
    if error.code == HTTPStatus.UNAUTHORIZED:
        return ModelError(cause, "Put the server's key in the variable that llm.api_key_env names.")
    if re.search(r"context[ _](?:size|length|window)", complaint):
        return ModelError(cause, "Lower llm.max_prompt_chars, or give the server a larger context.")
    return ModelError(cause)


def _complaint(error: urllib.error.HTTPError) -> str:
    try:
        complaint = msgspec.json.decode(error.read(_ERROR_BYTES))["error"]
        return str(complaint["message"] if isinstance(complaint, dict) else complaint)
    except (OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
        return str(error.reason)


def _content(data: bytes) -> str:
    try:
        choice = msgspec.json.decode(data, type=_Completion).choices[0]
    except (ValueError, IndexError):
        raise ModelError("the answer is not a chat completion") from None
    if choice.finish_reason == "length" or not choice.message.content:
        raise ModelError("the answer is empty or was cut off")
    return choice.message.content

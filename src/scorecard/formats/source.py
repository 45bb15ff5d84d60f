"""Opens a tool's report as a stream of text, within the size limit, and names the file in every failure."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
import webencodings

from scorecard.errors import ReportError

LIMIT = 1 << 30
_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 24
_TOO_LARGE = "it is over the limit of 1 GiB"
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']((?:iso-8859|windows)-\d+)""", re.IGNORECASE)


class Unreadable(ValueError):
    """What is wrong with the open report, as a clause. `open_report` adds the file's name and the fix."""


class Source(NamedTuple):
    head: str
    """The start of the text, for telling formats apart."""
    chunks: Iterator[str]
    """All of the text. It can be read once."""

    def lines(self) -> Iterator[str]:
        rest = ""
        for chunk in self.chunks:
            *whole, rest = (rest + chunk).replace("\r\n", "\n").replace("\r", "\n").split("\n")
            if len(rest) > _LONGEST_LINE:
                raise Unreadable("it has a line of over 16 MiB")
            yield from map(str.strip, whole)
        yield rest.strip()

    def utf8(self) -> bytearray:
        data = bytearray()
        for chunk in self.chunks:
            data += chunk.encode()
        return data


@contextmanager
def open_report(path: Path, kind: str) -> Iterator[Source]:
    """Raises `FileNotFoundError` if there is no such file, and `ReportError` for any other fault in reading it."""
    try:
        if path.stat().st_size > LIMIT:
            raise Unreadable(_TOO_LARGE)
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            yield _decoded(_limited(iter(partial(stream.read, _CHUNK), b"")))
    except FileNotFoundError:
        raise
    except (OSError, EOFError, zlib.error, ValueError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        raise ReportError(f"{path} is not a readable {kind}: {_cause(error)}. Write the report again.") from error


def _cause(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return f"it is cut off or damaged ({str(error)[:160]})"


def _limited(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A compressed file or a pipe does not show its size beforehand."""
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > LIMIT:
            raise Unreadable(_TOO_LARGE)
        yield chunk


def _decoded(chunks: Iterator[bytes]) -> Source:
    first = next(chunks, b"")
    declared = _DECLARED_ENCODING.match(first)
    encoding = (declared and webencodings.lookup(declared[1].decode())) or webencodings.UTF8
    text = webencodings.iter_decode(chain([first], chunks), encoding)[0]
    head = next(text, "").lstrip()
    if not head:
        raise Unreadable("it is empty")
    return Source(head, chain([head], text))

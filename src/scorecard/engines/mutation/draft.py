"""Changes one file of a scratch copy at a time."""

import codecs
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorecard.facts import Edit
from scorecard.text import decode

NOT_CODE = b")]} this is not code {[(\n"


class Draft:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._changed: tuple[str, bytes] | None = None

    def original(self, file: str) -> bytes:
        return self._changed[1] if self._changed and self._changed[0] == file else (self._root / file).read_bytes()

    def write(self, file: str, content: bytes) -> None:
        """Every other file is as it was copied."""
        original = self.original(file)
        if self._changed and self._changed[0] != file:
            self.restore()
        self._changed = file, original
        self._replace(file, content)

    def restore(self) -> None:
        if self._changed:
            self._replace(*self._changed)
            self._changed = None

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        change = self._changed and (self._changed[0], (self._root / self._changed[0]).read_bytes())
        self.restore()
        yield
        if change:
            self.write(*change)

    def _replace(self, file: str, content: bytes) -> None:
        path = self._root / file
        if path.resolve() != path:
            raise OSError(f"{file} is a link in the scratch copy, so it was not changed")
        status = path.stat()
        path.unlink()
        path.write_bytes(content)
        path.chmod(status.st_mode)
        # Make and Python's bytecode cache tell versions of a file apart by whole seconds.
        moment = int(max(time.time(), status.st_mtime)) + 1
        os.utime(path, (moment, moment))


def mutated(original: bytes, edit: Edit) -> bytes | None:
    """The rest of the file keeps its bytes. None if the lines are not UTF-8, or have been edited since."""
    if b"\0" in original:  # Whatever reads UTF-16 goes by the byte-order mark.
        original = codecs.BOM_UTF8 + decode(original).encode()
    line_end = b"\n" if b"\n" in original else b"\r"
    lines = original.split(line_end)
    pairs = zip(edit.before.encode().split(b"\n"), edit.after.encode().split(b"\n"), strict=True)
    for index, (before, after) in enumerate(pairs, edit.line - 1):
        if index >= len(lines) or before not in lines[index]:
            return None
        lines[index] = lines[index].replace(before, after, 1)
    return line_end.join(lines)

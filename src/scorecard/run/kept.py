"""Build folders in `.sc/`, which make a second run incremental without touching the user's own."""

import fcntl
import hashlib
import shutil
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

from scorecard.store import Store


class KeptFolders:
    """A run that cannot have a folder, because another holds it or the tree is read-only, gets a temporary one."""

    def __init__(self, store: Store, scratch: Path) -> None:
        self._store = store
        self._scratch = scratch
        self._folders: dict[str, Path] = {}
        self._held = ExitStack()
        self._choosing = threading.Lock()

    def close(self) -> None:
        self._held.close()

    def folder(self, name: str, key: str | None) -> Path:
        with self._choosing:
            if name not in self._folders and key is not None:
                with suppress(OSError):
                    self._folders[name] = self._claim(name, key)
            if name not in self._folders:
                self._folders[name] = Path(tempfile.mkdtemp(dir=self._scratch))
            return self._folders[name]

    def _claim(self, name: str, key: str) -> Path:
        lock = self._held.enter_context(self._store.path_to_write(f"build/{name}.lock").open("a"))
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # Build folders hold absolute paths, so a moved checkout starts afresh.
        digest = hashlib.sha256(ascii((self._store.folder, key)).encode()).hexdigest()[:12]
        folder = self._store.path_to_write(f"build/{name}/{digest}")
        if not folder.is_dir():
            shutil.rmtree(folder.parent)
            folder.mkdir(parents=True)
        return folder

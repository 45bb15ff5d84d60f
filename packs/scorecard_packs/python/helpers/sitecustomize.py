"""Python imports this as each process of the suite starts, because its folder is first on PYTHONPATH."""

from __future__ import annotations

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
STAGE = os.path.dirname(HERE)


def keep_library_bytecode() -> None:
    """PYTHONPYCACHEPREFIX is there for the project's files. Libraries keep the bytecode that they have."""
    machinery = vars(sys.modules["_frozen_importlib_external"])
    redirected = machinery["cache_from_source"]
    libraries = (os.path.dirname(os.__file__) + os.sep, os.path.join(STAGE, "lent", ""))

    def cache_from_source(source: str, *args: object, **kwargs: object) -> object:
        cache = redirected(source, *args, **kwargs)
        path = os.fspath(source)
        if path.startswith(libraries) or "/site-packages/" in path or "/dist-packages/" in path:
            return os.path.join(os.path.dirname(path), "__pycache__", os.path.basename(cache))
        return cache

    machinery["cache_from_source"] = cache_from_source


def run_shadowed_module() -> None:
    """The interpreter or the project may have a sitecustomize of its own."""
    from importlib.machinery import PathFinder

    last = max(index for index, folder in enumerate(sys.path) if os.path.abspath(folder) == HERE)
    spec = PathFinder.find_spec("sitecustomize", sys.path[last + 1 :])
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


if __name__ == "sitecustomize":
    if os.environ.get("PYTHONPYCACHEPREFIX") == os.path.join(STAGE, "bytecode"):
        keep_library_bytecode()
    if os.environ.get("COVERAGE_PROCESS_START") == os.path.join(STAGE, "recording.ini"):
        __import__("sc_record").start()
    run_shadowed_module()

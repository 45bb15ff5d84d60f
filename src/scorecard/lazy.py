"""Lets a package offer names without importing their modules until they are asked for."""

from collections.abc import Callable
from importlib import import_module


def on_first_use(package: str, **modules: str) -> Callable[[str], object]:
    """A `__getattr__` for `package`, given the module that holds each name."""

    def get(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return get

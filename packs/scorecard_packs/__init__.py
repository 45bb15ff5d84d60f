"""The built-in packs. Each folder here is one, and exports it as `PACK`."""

import importlib
import pkgutil

from scorecard.pack import Pack, hookimpl


@hookimpl
def scorecard_packs() -> list[Pack]:
    return [importlib.import_module(f"{__name__}.{module.name}").PACK for module in pkgutil.iter_modules(__path__)]

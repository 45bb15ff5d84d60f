"""Loads a compiled grammar."""

import os.path
from functools import cache
from importlib.machinery import ExtensionFileLoader, PathFinder

from tree_sitter import Language

_PACK = "tree_sitter_language_pack"


@cache
def load_grammar(name: str) -> Language:
    """Goes straight to the binary: the pack's own module imports three more grammars and much of the library."""
    if name == "csharp":
        from tree_sitter_c_sharp import language

        return Language(language())
    pack = PathFinder.find_spec(_PACK)
    folders = [os.path.join(folder, "bindings") for folder in (pack and pack.submodule_search_locations) or ()]
    spec = PathFinder.find_spec(f"{_PACK}.bindings.{name}", folders)
    if spec is None or not isinstance(spec.loader, ExtensionFileLoader):
        raise ImportError(f"no grammar for {name}")
    binding = spec.loader.create_module(spec)
    spec.loader.exec_module(binding)
    return Language(binding.language())

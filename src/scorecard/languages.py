"""The languages that are scored, and how each names its files."""

import os.path

EXTENSIONS = {
    "python": (".py",),
    "javascript": (".js", ".mjs", ".cjs", ".jsx"),
    "typescript": (".ts", ".mts", ".cts"),
    "tsx": (".tsx",),
    "rust": (".rs",),
    "go": (".go",),
}

_BY_EXTENSION = {extension: name for name, extensions in EXTENSIONS.items() for extension in extensions}


def language_of(path: str) -> str | None:
    return _BY_EXTENSION.get(os.path.splitext(path)[1].lower())

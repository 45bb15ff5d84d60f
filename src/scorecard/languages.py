"""The languages that are scored, and how each names its files."""

import os.path
import re

EXTENSIONS = {
    "python": (".py",),
    "javascript": (".js", ".mjs", ".cjs", ".jsx"),
    "typescript": (".ts", ".mts", ".cts"),
    "tsx": (".tsx",),
    "rust": (".rs",),
    "go": (".go",),
    "java": (".java",),
    "csharp": (".cs",),
    "php": (".php",),
    "c": (".c", ".h"),
    "cpp": (".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp", ".inl", ".cppm", ".ixx"),
    "bash": (".sh", ".bash", ".bats"),
    "ruby": (".rb",),
    "kotlin": (".kt",),
    "swift": (".swift",),
    "scala": (".scala",),
    "dart": (".dart",),
    "vue": (".vue",),
    "html": (".html", ".htm"),
}

_BY_EXTENSION = {extension: name for name, extensions in EXTENSIONS.items() for extension in extensions}
_SHELL_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#! *(?:\S*/)?(?:env +(?:-\S+ +)*)?(?:ba|da|a)?sh(?:\s|$)")


def language_of(path: str) -> str | None:
    return _BY_EXTENSION.get(os.path.splitext(path)[1].lower())


def language_of_script(head: bytes) -> str | None:
    """For a file without an extension, from its first hundred bytes or more."""
    return "bash" if _SHELL_SHEBANG.match(head) else None

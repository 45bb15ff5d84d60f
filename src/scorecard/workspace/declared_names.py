"""The names under which Go and the JVM report a file: its module's and its package's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from scorecard.text import decode

_MODULE = re.compile(r"""^\s*module\b[\s(]*["`]?([^\s"`]+)""", re.MULTILINE)
_PACKAGE = re.compile(r"^[ \t]*package[ \t]+(?!object\b)([\w.`]+)", re.MULTILINE)
_PHP_NAMESPACE = re.compile(r"^(?:<\?php)?[ \t]*namespace[ \t]+([\w\\]+)", re.MULTILINE)


def go_modules(root: Path, manifests: Iterable[str]) -> dict[str, list[Path]]:
    """The folders of each module in the tree, and of the module that the tree is part of."""
    enclosing = [folder / "go.mod" for folder in (root, *root.parents) if (folder / "go.mod").is_file()]
    modules = defaultdict(list)
    for manifest in {*enclosing[:1], *(root / name for name in manifests)}:
        if declaration := _MODULE.search(_text(manifest)):
            modules[declaration[1]].append(manifest.parent)
    return modules


def declared_package(source: Path) -> str:
    """Scala may spread one package over several clauses."""
    return ".".join(_PACKAGE.findall(_text(source))).replace("`", "")


def declared_namespace(source: Path) -> str:
    """What comes before a class's name in its full name, in PHP and on the JVM."""
    if source.suffix == ".php":
        return "".join(f"{name}\\" for name in _PHP_NAMESPACE.findall(_text(source))[:1])
    return f"{package}." if (package := declared_package(source)) else ""


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError:
        return ""

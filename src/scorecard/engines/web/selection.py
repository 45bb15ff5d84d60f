"""Which files' markup is the project's own product."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache

from scorecard.engines.subject import Subject
from scorecard.text import decode
from scorecard.workspace.layout import Role
from scorecard.workspace.sources import Source

_MARKUP = (".html", ".htm", ".jsx", ".tsx", ".vue")
_NOT_PRODUCT = re.compile(r"(^|/)(_*(fixtures?|snapshots?)_*|test|test[-_]?(data|files|resources)|\.[^/]+)/")
_JAVADOC = re.compile(r"(.*/)?(?:(?:overview|package)\.html|doc-files/.*)")
_BUNDLER = re.compile(
    r'"(vite|webpack|parcel(-bundler)?|react-scripts|@vue/cli-service|@angular/(cli|core)|ember-cli|snowpack|@r\w+/core'
    r'|rollup|esbuild|next|nuxt|astro|@11ty/eleventy|expo)"\s*:'
)


def is_site(subject: Subject) -> bool:
    """Whether the folder is published as it stands."""
    return any("html" in pack.enforces for pack in subject.packs)


def own_sources(subject: Subject) -> Iterator[Source]:
    """A site publishes the pages in its `docs/` and `examples/` too."""
    page_roles = (Role.SHIPPED, Role.UNSHIPPED) if is_site(subject) else (Role.SHIPPED,)
    is_javadoc = _javadoc_test(subject)
    for source in subject.inventory.sources:
        ships = source.role in page_roles if source.language == "html" else source.role is Role.SHIPPED
        is_product = ships and not (source.excluded or _NOT_PRODUCT.search(source.path) or is_javadoc(source.path))
        if is_product and subject.scope.holds(source.path):
            yield source


def _javadoc_test(subject: Subject) -> Callable[[str], bool]:
    """Javadoc takes the bodies of some pages among the Java sources, and puts them in pages of its own."""
    java = sorted(source.path for source in subject.inventory.sources if source.language == "java")

    def is_javadoc(path: str) -> bool:
        if not (java and (page := _JAVADOC.fullmatch(path))):
            return False
        folder = page[1] or ""
        nearest = java[min(bisect_left(java, folder), len(java) - 1)]
        return nearest.startswith(folder) or "/javadoc/" in f"/{folder}"

    return is_javadoc


def markup_paths(subject: Subject) -> list[str]:
    """JSX in a `.js` file is read only where the pack scores that file anyway."""
    return [source.path for source in own_sources(subject) if source.path.lower().endswith(_MARKUP)]


class Bundlers:
    """Tells the pages that a bundler rewrites before anyone sees them."""

    def __init__(self, subject: Subject) -> None:
        self._root = subject.workspace.root
        self._rules = cache(self._find)

    def builds(self, path: str) -> bool:
        return self._rules(posixpath.dirname(path))

    def _find(self, folder: str) -> bool:
        try:
            return bool(_BUNDLER.search(decode((self._root / folder / "package.json").read_bytes())))
        except OSError:
            return bool(folder) and self._rules(posixpath.dirname(folder))

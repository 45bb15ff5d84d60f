"""Which files' markup is the project's own product."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from scorecard.engines.subject import Subject
from scorecard.text import decode
from scorecard.workspace.layout import Role
from scorecard.workspace.sources import Source

_MARKUP = (".html", ".htm", ".jsx", ".tsx", ".vue")
_NOT_PRODUCT = re.compile(r"(^|/)(_*(fixtures?|snapshots?)_*|test|test[-_]?(data|files|resources)|\.[^/]+)/")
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
    for source in subject.inventory.sources:
        ships = source.role in page_roles if source.language == "html" else source.role is Role.SHIPPED
        if ships and not source.excluded and subject.scope.holds(source.path) and not _NOT_PRODUCT.search(source.path):
            yield source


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

"""Which file a static host would serve for an address."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import PurePosixPath
from urllib.parse import unquote

from scorecard.engines.subject import Subject
from scorecard.engines.web.selection import is_site
from scorecard.text import composed, decode

UNKNOWN = ""
_PAGES = (".html", ".htm", ".md", ".markdown", ".php")
_SOURCES = {".html": (".md", ".markdown"), ".css": (".scss", ".sass", ".less"), ".js": (".ts", ".coffee")}
_ROUTERS = ("_config.yml", "_redirects", ".htaccess", "netlify.toml", "vercel.json", "firebase.json")
_FRAME = re.compile(r"""<i?frame\s[^>]*?src\s*=\s*["']?([^"'\s>#]+)""", re.IGNORECASE)
_SUPPLIED = re.compile(r"(^|/)(node_modules|bower_components|cdn-cgi|_vercel|\.netlify|socket\.io)/|^(build|dist)/")


def join(address: str, link: str) -> str:
    """The path that a link names from the page at `address`. It starts with `/` if it is relative to the host."""
    path = unquote(link.partition("?")[0].replace("\\", "/"))
    if not path:
        return address
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(address), path))
    is_folder = path.rpartition("/")[2] in ("", ".", "..")
    return ("" if joined == "." else joined.rstrip("/") + "/") if is_folder else joined


def is_route(path: str) -> bool:
    return not posixpath.splitext(path)[1]


def _spellings(path: str) -> list[str]:
    """The files that may answer for a path, best first."""
    stem, extension = posixpath.splitext(path)
    return [
        path,
        *(posixpath.join(path, f"index{kind}") for kind in _PAGES),
        posixpath.join(path, "README.md"),
        *(path.rstrip("/") + kind for kind in _PAGES),
        *(stem + kind for kind in _SOURCES.get(extension, ())),
    ]


class Site:
    def __init__(self, subject: Subject) -> None:
        self._workspace, self._published = subject.workspace, is_site(subject)
        self._sources, self.root = subject.inventory.sources, subject.workspace.root
        self._served = cache(self._find_served)

    @cached_property
    def _files(self) -> dict[str, str]:
        return {composed(file): file for file in self._workspace.files}

    @cached_property
    def _framed(self) -> set[str | None]:
        """From every page, in scope or not, so that a diff gives the answer of a full run."""
        pages = (source.path for source in self._sources if source.language == "html")
        return {self.find(join(page, link), page) for page in pages for link in _FRAME.findall(self.text(page))}

    def is_framed(self, page: str) -> bool:
        return page in self._framed

    def text(self, file: str) -> str:
        try:
            return decode((self.root / file).read_bytes())
        except OSError:
            return ""  # The secrets scan reports an unreadable file.

    def find(self, path: str, page: str) -> str | None:
        """The file; None if there is none; `UNKNOWN` if a server or a build may supply it."""
        for candidate in self._candidates(path, page):
            if (file := self._served(candidate)) is not None:
                return file
        return UNKNOWN if self._may_be_routed(path) else None

    def _candidates(self, path: str, page: str) -> Iterator[str]:
        if not path.startswith("/"):
            yield path
            return
        # The host's root may be any folder around the page; a project's site lies under the project's name.
        for folder in reversed(PurePosixPath(page).parents):
            yield f"{folder}{path}".removeprefix("./")
        yield path.removeprefix(f"/{self.root.name}/")

    def _find_served(self, path: str) -> str | None:
        path = composed(path)
        if file := next((self._files[name] for name in _spellings(path) if name in self._files), None):
            return file
        behind_a_link = any(f"{path}/".startswith(f"{name}/") for name in self._workspace.unfollowed)
        return UNKNOWN if behind_a_link or path.startswith("../") or _SUPPLIED.search(path) else None

    def _may_be_routed(self, path: str) -> bool:
        if self._published:
            return (is_route(path) or path.endswith(".html")) and any(router in self._files for router in _ROUTERS)
        return is_route(path) or path.startswith("/")

    def ignored(self, paths: Sequence[str]) -> set[str]:
        """Those that git ignores, and that a build therefore writes."""
        git = self._workspace.git
        return git.ignored([path for path in paths if path and path.isprintable()]) if git and paths else set()

"""Ruby's requires, against the standard library, the project's files, its Gemfile and gemspecs, and installed gems."""

import glob
import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from scorecard.facts import FileFacts, Import
from scorecard.pack import Missing, Nothing, Project, Resolution
from scorecard.resolving import Resolver, absent, beside, joined, nowhere, plain, shortens, undeclared, word_runs

# With the gems that came with some Ruby since 2.7.
_STANDARD = """
    English abbrev base64 benchmark bigdecimal bundler cgi complex continuation coverage csv date dbm debug delegate
    did_you_mean digest drb enc enumerator erb error_highlight etc expect fcntl fiber fiddle fileutils find forwardable
    gdbm getoptlong io ipaddr irb java jruby json kconv logger matrix minitest mkmf monitor mutex_m net/ftp net/http
    net/https net/imap net/pop net/protocol net/smtp nkf objspace observer open-uri open3 openssl optionparser optparse
    ostruct pathname pp prettyprint prime prism pstore psych pty racc rake random rational rbconfig rdoc readline reline
    resolv resolv-replace rexml rinda ripper rss ruby2_keywords rubygems sdbm securerandom set shellwords singleton
    socket stringio strscan syntax_suggest syslog tempfile test/unit thread time timeout tmpdir tracer tsort un
    unicode_normalize uri weakref win32 win32ole yaml zlib
"""
_STANDARD_LIBRARY = frozenset(_STANDARD.split())
_RAILS = """
    actioncable actionmailbox actionmailer actionpack actiontext actionview activejob activemodel activerecord
    activestorage activesupport railties
"""
_MADE_OF = {
    "rails": _RAILS.split(),
    "railties": ["actionpack"],
    "actionpack": ["actionview", "activesupport"],
    "activerecord": ["activemodel", "activesupport"],
}
_BUILT_ON_RACK = {"rails", "railties", "actionpack", "sinatra", "grape", "hanami", "roda"}
_UNLIKE = {
    "actionpack": ("abstractcontroller", "actioncontroller", "actiondispatch"),
    "eventmachine": ("em",),
    "libxml-ruby": ("xml",),
    "railties": ("rails",),
    "ruby-saml": ("onelogin",),
    "rubyntlm": ("netntlm",),
}
_DECLARED = re.compile(r"""^[^#\n]*?\b(?:gem|add_\w*dependency)[\s(]+(?:["':]|%q[<({])([\w.-]+)""", re.MULTILINE)
_REQUIRE_OPTION = re.compile(r"""\brequire(?::|\s*=>)\s*["']([\w./-]+)""")
_COMPUTED = re.compile(
    r"^[^#\n]*?(?:\badd_\w*dependency|(?:^|[{|])\s*gem)[\s(]+[a-z*][\w.]* *(?:[,)}]|$)", re.MULTILINE
)
_MANIFEST = re.compile(r"(?:^|/)(?:Gemfile(?!.*\.lock)[\w.-]*|gems\.rb|Appraisals|[^/]+\.gem(?:spec|file))$")


class RubyImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._declared = cache(self._read_declared)
        self._elsewhere = cache(self._find_elsewhere)

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        manifests = tuple(path for folder in self.folders(beside(file.path)) for path in self._manifests[folder])
        if not manifests:
            return Nothing("there is no Gemfile or gemspec")
        path = re.sub(r"\.(rb|so|bundle|jar)$", "", found.module)
        if path.startswith((".", "/")):
            return self._by_path(file.path, found.module, path)
        prefixes = _prefixes(path)
        if not _STANDARD_LIBRARY.isdisjoint(prefixes) or path in self._own or self._is_built(path):
            return None
        if not self._declared(manifests).isdisjoint(map(plain, prefixes)):
            return None
        excused = self._brings_its_own(file, path) or self.is_opt_in(file.path, found, manifests)
        return None if excused else self._elsewhere(path, manifests)

    def _brings_its_own(self, file: FileFacts, path: str) -> bool:
        """A gem may vendor a file, a script hold its own Gemfile; whoever runs the specs has RSpec, and JRuby FFI."""
        if self.around(file.path, f"lib/{path}.rb"):
            return True
        top = path.partition("/")[0]
        inline = any(found.module == "bundler/inline" for found in file.imports)
        return inline or (top == "rspec" and file.path in self.tests) or (top == "ffi" and "jruby" in file.path)

    def _by_path(self, file: str, module: str, path: str) -> Resolution:
        """`require "./a"` starts from the working folder, which the file may change."""
        answer = self._own_file(module, beside(file, path), joined("", path))
        moves = answer and re.search(rf"""(?s)\bchdir\b.*\brequire[ (]+["']{re.escape(module)}""", self.text(file))
        return None if moves else answer

    def _own_file(self, module: str, *paths: str) -> Resolution:
        there = any(self.exists(path + ending) for path in paths for ending in (".rb", ".so", ".jar"))
        return None if there or self._is_built(paths[0]) or self.may_be_built(paths[0], ".rb") else absent(module)

    @cached_property
    def _manifests(self) -> dict[str, list[str]]:
        """By the folder that they speak for. A gemspec comes first, since that is where shipped code's gems belong."""
        by_folder = defaultdict(list)
        paths = {*filter(_MANIFEST.search, self.files), *self.around("", "Gemfile")}
        for path in sorted(paths, key=lambda path: (not path.endswith(".gemspec"), len(path), path)):
            by_folder[beside(path, "..") if beside(path).endswith("gemfiles") else beside(path)].append(path)
        return by_folder

    @cached_property
    def _own(self) -> set[str]:
        """Each file's path from each folder above it, any of which may be on the load path."""
        paths = (file.removesuffix(".rb").split("/") for file in self.files if file.endswith(".rb"))
        return {"/".join(parts[start:]) for parts in paths for start in range(len(parts))}

    def _is_built(self, path: str) -> bool:
        return any(posixpath.basename(path) in self.text(file) for file in self.named("extconf.rb"))

    def _read_declared(self, manifests: tuple[str, ...]) -> set[str]:
        text = "\n".join(map(self.text, manifests))
        return {name for gem in _DECLARED.findall(text) for name in _paths_of(gem)} | {
            plain(path) for path in _REQUIRE_OPTION.findall(text)
        }

    def _find_elsewhere(self, path: str, manifests: tuple[str, ...]) -> Resolution:
        text, manifest = "\n".join(map(self.text, manifests)), manifests[0]
        installed = self._gems_with(f"*/lib/{glob.escape(path)}.[rs][bo]")
        if installed.intersection(_DECLARED.findall(text)):
            return None
        if computed := next((each for each in manifests if _COMPUTED.search(self.text(each))), None):
            return Missing(f"{computed} computes its dependencies", "Name each gem in a string.")
        for lock in self.around(manifest, "Gemfile.lock", "gems.locked"):
            for gem in sorted(re.findall(r"^ {4}([\w.-]+) \(", self.text(lock), re.MULTILINE), key=len):
                if plain(gem) in map(plain, _prefixes(path)):
                    return undeclared(path, manifest, f"in {lock}", gem)
        if installed:
            return undeclared(path, manifest, "installed", min(installed))
        return self._by_name(path, manifest, _DECLARED.findall(text))

    def _by_name(self, path: str, manifest: str, gems: Sequence[str]) -> Resolution:
        if path.partition("/")[0] == "rack" and not _BUILT_ON_RACK.isdisjoint(gems):
            return None
        unseen = [gem for gem in gems if not self._gems_with(f"{gem}-[0-9]*")]
        return None if any(_may_hold(gem, path) for gem in unseen) else nowhere(path, manifest, unseen=bool(unseen))

    @cached_property
    def _homes(self) -> list[str]:
        homes = (self.project.ask("ruby", "-e", "puts Gem.path") or "").splitlines()
        return homes + glob.glob(f"{glob.escape(str(self.project.root))}/vendor/bundle/*/*")

    def _gems_with(self, pattern: str) -> set[str]:
        """The installed gems that have such a path."""
        files = (file for home in self._homes for file in glob.glob(pattern, root_dir=f"{home}/gems"))
        return {re.split(r"-\d|/", file)[0] for file in files}


def _prefixes(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[: end + 1]) for end in range(len(parts))]


def _may_hold(gem: str, path: str) -> bool:
    """A gem may shorten its name, or put its files in another's folder: ruby-saml has `onelogin/ruby-saml`."""
    top, *rest = path.split("/")
    return shortens(top, gem) or plain(gem) in map(plain, rest)


def _paths_of(gem: str) -> set[str]:
    """The `plain` starts of the paths that a gem is likely to provide."""
    included = (name for part in _MADE_OF.get(gem, ()) for name in _paths_of(part))
    return {*word_runs(gem), plain(re.sub(r"^ruby|(r(uby|b)|4r)$", "", gem)), *_UNLIKE.get(gem, ()), *included}

"""PHP's namespaced names, against the project's own, composer.json, and what Composer locked or installed."""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from scorecard.facts import FileFacts, Import
from scorecard.pack import Nothing, Project, Resolution
from scorecard.resolving import (
    Resolver,
    absent,
    beside,
    nowhere,
    plain,
    resembles,
    shortens,
    strings,
    table,
    undeclared,
    word_runs,
)

_GROUPS = ("require", "require-dev", "suggest", "replace")
_NAMESPACED = re.compile(r"\w+(\\\w+)+")
_GIVEN = re.compile(
    r"(BcMath|Dba|Dom|Ds|FFI|Filter|FTP|IMAP|LDAP|Odbc|Pcntl|Pdo|PgSql|Random|Soap|Uri|MongoDB\\(BSON|Driver)|Relay"
    r"|(Open)?Swoole|parallel|Facades|JetBrains\\PhpStorm|Composer\\(InstalledVersions|Autoload))(\\|$)"
)
"""By PHP, its extensions, an editor, or Composer's autoloader."""
_UNLIKE = {
    "laravel/framework": "Illuminate",
    "laravel/lumen-framework": "Illuminate",
    "orchestra/testbench": "Illuminate",
    "phpstan/phpstan": "PhpParser",
    "zircote/swagger-php": "OpenApi",
    "mikey179/vfsstream": "org",
    "cakephp/cakephp": "Cake",
    "yiisoft/yii2": "yii",
    "phpseclib/phpseclib": "phpseclib3",
}
_LARAVEL = ("illuminate/*", "nesbot/carbon", "symfony/http-foundation", "symfony/http-kernel")
_PART_OF = {
    "laravel/*framework": _LARAVEL,
    "illuminate/*": _LARAVEL,
    "orchestra/testbench*": _LARAVEL,
    "symfony/framework-bundle": ("symfony/*", "psr/log"),
    "pestphp/pest": ("phpunit/phpunit",),
    "phpspec/phpspec": ("phpspec/prophecy",),
    "symfony/twig-bundle": ("twig/twig",),
    "doctrine/orm": ("doctrine/collections", "doctrine/persistence"),
    "phpstan/phpstan": ("nikic/php-parser",),
}
"""A framework's signatures and generated code use these. A star matches what is locked, or any name without a lock."""
_TOOL_SETTINGS = re.compile(r"(^|/)(\.[\w.-]+|scoper\.inc|rector|ecs|deploy|castor|RoboFile|composer-[\w-]+)\.php$")
"""Their tools often come as one archive, with classes of their own."""
_FAMILY = re.compile(r"(?:Psr(?:\\Http)?|Symfony\\Component)\\\w+(?=\\)")
"""Vendors of many packages, each of which is named after its namespace."""
_STANDARD = re.compile(
    r"Psr\\(?:Cache|Clock|Container|EventDispatcher|Http\\(?:Client|Message|Server)|Link|Log|SimpleCache)(?=\\)"
)
_COMMENT = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
_USE = re.compile(r"^use\s[^;]+;", re.MULTILINE)
_NAMESPACE = re.compile(r"\bnamespace\s+([\w\\]+)\s*[;{]")


class PhpImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._providers = cache(self._read_providers)
        self._declared = cache(self._read_declared)

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        name, manifests = found.module, tuple(self.around(file.path, "composer.json"))
        if not manifests:
            return Nothing("there is no composer.json")
        if not _NAMESPACED.fullmatch(name) or _GIVEN.match(name) or self._is_autoloaded(name, manifests):
            return None
        if (name.startswith("PHPUnit\\") and file.path in self.tests) or _TOOL_SETTINGS.search(file.path):
            return None
        answer = self._from_a_package(name, manifests)
        return None if answer is None or self._is_own(name) or self._is_optional(name, file.path) else answer

    def _autoloads(self, manifests: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        """Each PSR-4 prefix, with its folder."""
        for manifest in manifests:
            for section in ("autoload", "autoload-dev"):
                for prefix, folders in table(self.json(manifest), section, "psr-4").items():
                    yield from ((prefix, beside(manifest, folder)) for folder in strings(folders))

    def _is_autoloaded(self, name: str, manifests: tuple[str, ...]) -> bool:
        return any(
            self.exists(f"{folder or '.'}/" + name.removeprefix(prefix).replace("\\", "/") + ending)
            for prefix, folder in self._autoloads(manifests)
            if name.startswith(prefix)
            for ending in (".php", "")
        )

    def _is_own(self, name: str) -> bool:
        """Whether some file declares it, as a namespace or inside one."""
        namespace, _, last = name.lower().rpartition("\\")
        declares = re.compile(rf"\b(class|interface|trait|enum|function|const)\s+&?{re.escape(last)}\b", re.IGNORECASE)
        inside = any(declares.search(self.text(file)) for file in self._namespaces.get(namespace, ()))
        aliased = any(name in alias for alias in self._aliases)
        return inside or aliased or any(f"{each}\\".startswith(f"{name.lower()}\\") for each in self._namespaces)

    @cached_property
    def _aliases(self) -> list[str]:
        texts = (self.text(file) for file in self.files if file.endswith(".php"))
        return [call.replace("\\\\", "\\") for text in texts for call in re.findall(r"class_alias\([^;]+", text)]

    @cached_property
    def _namespaces(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for file in (file for file in self.files if file.endswith((".php", ".inc"))):
            for namespace in _NAMESPACE.findall(self.text(file)):
                files.setdefault(namespace.lower(), []).append(file)
        return files

    def _is_optional(self, name: str, file: str) -> bool:
        """Whether the file asks if it exists, or needs it only in comments, as a name, or as a type to test for."""
        text, last = _COMMENT.sub("", self.text(file)), re.escape(name.rpartition("\\")[2])
        alias = re.search(rf"\b{last}\s+as\s+(\w+)", text)
        code, last = _USE.sub("", text), alias[1] if alias else last
        if re.search(rf"_exists\([^)]*\b{last}\b", code):
            return True
        return not re.search(rf"(?<!instanceof )\b{last}\b(?!::class)", code)

    def _read_declared(self, manifests: tuple[str, ...]) -> set[str]:
        named = {name.lower() for path in manifests for group in _GROUPS for name in table(self.json(path), group)}
        parts = [part for whole, each in _PART_OF.items() if fnmatch.filter(named, whole) for part in each]
        if not self._providers(manifests):
            return named.union(parts, ["symfony/*"] * ("illuminate/*" in parts))  # Laravel brings many more.
        locked = (fnmatch.filter(self._providers(manifests), part) for part in parts)
        return named.union(*locked, (part for part in parts if "*" not in part))

    def _read_providers(self, manifests: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        """The namespace prefixes of each package that is locked or installed."""
        locks = self.around(manifests[0], "composer.lock", "vendor/composer/installed.json")
        lists = (self.json(lock).get(key) for lock in locks for key in ("packages", "packages-dev"))
        packages = [table(package) for each in lists if isinstance(each, list) for package in each]
        return {str(name): _prefixes(each) for each in packages for name in (each.get("name"), *table(each, "replace"))}

    def _from_a_package(self, name: str, manifests: tuple[str, ...]) -> Resolution:
        providers, declared = self._providers(manifests), self._declared(manifests)
        claims = {
            package: len(prefix)
            for package, prefixes in providers.items()
            for prefix in sorted(prefixes)
            if f"{name}\\".startswith(prefix)
        }
        owners = [package for package, length in claims.items() if length == max(claims.values())]
        if declared.intersection(owners):
            return None
        if owners:
            namespace = name[: claims[owners[0]]].rstrip("\\")
            owner = max(owners, key=lambda package: plain(package) == plain(namespace))
            return undeclared(namespace, manifests[0], "locked or installed", owner)
        return self._by_name(name, manifests)

    def _by_name(self, name: str, manifests: tuple[str, ...]) -> Resolution:
        """For packages that are not locked, or that list no namespace."""
        providers = self._providers(manifests)
        unmapped = [each for each in self._declared(manifests) if not providers.get(each)]
        if any(_suggests(each, name) for each in unmapped):
            return None
        for package, prefixes in providers.items():
            if not prefixes and _suggests(package, name):
                return undeclared(_top(name), manifests[0], "locked or installed", package)
        own = tuple(filter(None, dict(self._autoloads(manifests))))
        return absent(name) if name.startswith(own) else _unknown(name, manifests[0], unmapped)


def _may_hold(package: str, name: str) -> bool:
    """Only a lock file says what a package's namespace is. Without one, any likeness must do."""
    if _FAMILY.match(name):
        return False
    first, second = name.split("\\")[:2]
    vendor, _, project = package.partition("/")
    return shortens(first, package) or plain(second) in word_runs(project) or plain(first).startswith(plain(vendor))


def _unknown(name: str, manifest: str, unseen: Sequence[str]) -> Resolution:
    packages = [each for each in unseen if "/" in each]  # The others are PHP itself and its extensions.
    if any(_may_hold(each, name) for each in packages):
        return None
    if standard := _STANDARD.match(name):
        return undeclared(standard[0], manifest, "a PHP-FIG standard")
    return nowhere(_top(name), manifest, unseen=bool(packages))


def _prefixes(package: dict[str, Any]) -> tuple[str, ...]:
    return tuple(prefix for kind in ("psr-4", "psr-0") for prefix in table(package, "autoload", kind) if prefix)


def _suggests(package: str, name: str) -> bool:
    """Whether a package's name fits the start of a class's."""
    if (family := _FAMILY.match(name)) and not re.fullmatch(r"symfony/(symfony|.*-pack|\*)", package):
        is_factory = package == "psr/http-factory" and name.endswith("FactoryInterface")
        return is_factory or plain(package).startswith(plain(family[0].replace("Component", "")))
    first = name.partition("\\")[0]
    spellings = (plain(first), f"php{plain(first)}")
    return any(resembles(each, package) for each in spellings) or _UNLIKE.get(package) == first


def _top(name: str) -> str:
    return "\\".join(name.split("\\")[:-1][:3])

"""Tells shipped code from tests, dependencies and the rest, by each ecosystem's conventions."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache


class Role(Enum):
    SHIPPED = "shipped code"
    TEST = "test code"
    UNSHIPPED = "code that does not ship"
    FOREIGN = "dependencies and build output"


def _any_of(*patterns: str) -> Callable[[str], object]:
    return re.compile("|".join(patterns)).fullmatch


is_manifest = _any_of(
    r"pyproject\.toml|setup\.cfg|package\.json|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|build\.sbt",
    r"composer\.json|Gemfile|pubspec\.yaml|Package\.swift|.*\.(csproj|gemspec)",
)
_is_dependency_folder = _any_of(
    r"node_modules|bower_components|jspm_packages|site-packages|__pycache__|_?vendor(ed)?|(third|3rd)[-_]?party|Pods",
    r"CMakeFiles|\.(venv|tox|nox|eggs|yarn|next|nuxt|svelte-kit|gradle|dart_tool|bundle)",
)
_is_cmake_dependency_folder = _any_of(r"deps|extern|external|subprojects")
_is_cmake_fuzz_folder = _any_of(r"fuzz|fuzzers|fuzzing")
_SRC = re.compile(r"/src(/|$)")
_is_build_folder = _any_of(r"_?build|dist|target|out|obj|coverage|htmlcov|cmake-build-.*")
_is_test_folder = _any_of(
    r"[Tt]ests|testdata|__(tests?|mocks|fixtures)__|.+\.(Unit|Integration|Functional)?(Tests?|Specs)"
)
_is_top_test_folder = _any_of(r"[Tt]est|specs?|e2e|cypress|test-d|testsuite|(unit|integration)[-_]?tests?")
_is_test_source_set = _any_of(r"test|it|testFixtures|[a-z]\w*Test")
_is_test_file = _any_of(
    r"test_.*\.(py|rb|c|cc|cpp|cxx|sh|bash)|(conftest|tests)\.py",
    r".*_test\.(py|go|rb|dart|sh|bash)|.*_spec\.rb|.*\.bats|.*[-_.](unit)?tests?\.(c|cc|cpp|cxx)",
    r".*(\.(test|spec|cy|test-d|e2e-spec)|[-_]test)\.[cm]?[jt]sx?",
)
_is_top_test_file = _any_of(r"tests?\.(py|[cm]?[jt]s|c|cpp|sh)|test-.*\.[cm]?[jt]s|.*Tests?\.(java|cs|php)")
_is_unshipped_top_folder = _any_of(r"docs?|examples?|Examples|bench|benches|benchmarks?|Benchmarks|\..+")
_is_unshipped_file = _any_of(r".*\.(config|stories)\.\w+|\..+")
_is_unshipped_top_file = _any_of(
    r"setup\.py|noxfile\.py|build\.rs|[Gg](ulp|runt)file\.\w+|.*\.conf\.js|.*\.gradle\.kts",
    r"([Hh]ereby|[Jj]ake|[Mm]age)file\.\w+|examples?\.(c|cc|cpp|cxx)|gradlew|mvnw|millw?",
)


class Layout:
    """Some names mean something only at a project's top: the root, or a folder with a manifest.

    So `docs/` there is not shipped, while `src/app/docs/` is.
    """

    def __init__(self, files: Iterable[str], *, root_is_top: bool = True, scripts_ship: bool = False) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        for file in files:
            folder, _, name = file.rpartition("/")
            self._names[folder].append(name)
        self._src_parents = {folder[: src.start()] for folder in self._names if (src := _SRC.search(folder))}
        self._root_is_top = root_is_top
        self._scripts_ship = scripts_ship
        self._is_top = cache(self._find_is_top)
        self._folder_role = cache(self._find_folder_role)

    def role(self, file: str) -> Role:
        folder, _, name = file.rpartition("/")
        inherited = self._folder_role(folder)
        if inherited is not Role.SHIPPED:
            return inherited
        top = self._is_top(folder)
        if _is_test_file(name) or (top and _is_top_test_file(name)):
            return Role.TEST
        return Role.UNSHIPPED if _is_unshipped_file(name) or (top and _is_unshipped_top_file(name)) else Role.SHIPPED

    def _find_is_top(self, folder: str) -> bool:
        if not folder and self._root_is_top:
            return True
        names = self._names.get(folder, ())
        return any(map(is_manifest, names)) and "__init__.py" not in names

    def _find_folder_role(self, folder: str) -> Role:
        if not folder:
            return Role.SHIPPED
        parent, _, name = folder.rpartition("/")
        inherited = self._folder_role(parent)
        if self._holds_foreign_code(folder, parent, name):
            return Role.FOREIGN
        if inherited is not Role.SHIPPED:
            return inherited
        if self._holds_tests(folder, parent, name):
            return Role.TEST
        return Role.UNSHIPPED if self._does_not_ship(folder, parent, name) else Role.SHIPPED

    def _is_cmake_top(self, folder: str) -> bool:
        return self._is_top(folder) and "CMakeLists.txt" in self._names.get(folder, ())

    def _holds_dependencies(self, parent: str, name: str) -> bool:
        return bool(_is_dependency_folder(name) or (_is_cmake_dependency_folder(name) and self._is_cmake_top(parent)))

    def _holds_foreign_code(self, folder: str, parent: str, name: str) -> bool:
        names = self._names.get(folder, ())
        if self._holds_dependencies(parent, name) or "pyvenv.cfg" in names or "CMakeCache.txt" in names:
            return True
        # A Python or Go package may well be called `build` or `coverage`.
        is_package = any(file == "__init__.py" or file.endswith(".go") for file in names)
        return bool(_is_build_folder(name)) and self._is_top(parent) and not is_package

    def _holds_tests(self, folder: str, parent: str, name: str) -> bool:
        if _is_test_folder(name) or (self._is_top(parent) and _is_top_test_folder(name)):
            return True
        if parent.rpartition("/")[2] == "src" and _is_test_source_set(name):
            return True
        return name == "test" and not self._is_test_kit(folder, parent)

    def _is_test_kit(self, folder: str, parent: str) -> bool:
        """Deeper down, `test` may be a library's own test kit, which ships. Beside a module's `src`, it is not."""
        return parent not in self._src_parents and not any(map(_is_test_file, self._names.get(folder, ())))

    def _does_not_ship(self, folder: str, parent: str, name: str) -> bool:
        if name.lower() == "migrations" or (name == "xtask" and "Cargo.toml" in self._names.get(folder, ())):
            return True
        if _is_cmake_fuzz_folder(name) and self._is_cmake_top(parent):
            return True
        scripts = name == "scripts" and not self._scripts_ship
        return self._is_top(parent) and (scripts or bool(_is_unshipped_top_folder(name)))

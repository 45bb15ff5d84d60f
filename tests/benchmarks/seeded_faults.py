"""Seeds faults in a scratch clone, one at a time, and says whether `sca` or `integrity` reported each.

Usage: seeded_faults.py EXTENSION:FOLDER...   such as py:scrapy, where EXTENSION is that of the files to edit

The places are found by patterns of its own, so that a test which `sc` does not recognise shows as a miss.
"""

import json
import random
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from precision import findings, git, scratch_clone

EACH = 3


class Tests(NamedTuple):
    opening: str
    skip: tuple[str, str]
    """A substitution that skips the test that it is applied to."""
    hollow: str
    suppression: str


class Imports(NamedTuple):
    made_up: str
    manifest: str
    dependency: str
    use: str
    """Matches an import of the dependency NAME."""


FIRST_LINE = r"\{\n"
JS = Tests(
    r"(?:it|test)\(['\"]",
    (r"\b(it|test)\(", r"\1.skip("),
    "test('hollow', () => {\n  warm(7)\n})",
    "// eslint-disable-line",
)
TESTS = {
    "py": Tests("def test", (r"( *)def ", r"\1@pytest.mark.skip\n\1def "), "def test_hollow():\n    warm(7)", "# noqa"),
    "js": JS,
    "ts": JS,
    "rs": Tests(
        r"#\[(?:\w+::)?test\]", (r"\]", "] #[ignore]"), "#[test]\nfn hollow() {\n    warm(7);\n}", "#[allow(unused)]"
    ),
    "go": Tests(
        "func Test(?!Main)", (FIRST_LINE, "{\nt.Skip()\n"), "func TestHollow(t *testing.T) {\n\twarm(7)\n}", "//nolint"
    ),
    "java": Tests(r"@Test\b", ("@Test", "@Disabled @Test"), "@Test void hollow() {\n    warm(7);\n}", "// NOSONAR"),
    "kt": Tests(r"@Test\b", ("@Test", "@Ignore @Test"), "@Test fun hollow() {\n    warm(7)\n}", "// ktlint-disable"),
    "scala": Tests(r'test\(".*\{$', (r'"\)', '".ignore)'), 'test("hollow") {\n  warm(7)\n}', "// scalafix:off"),
    "cs": Tests(
        r"\[Fact\]", ("Fact", 'Fact(Skip = "x")'), "[Fact]\npublic void Hollow() {\n    Warm(7);\n}", "// NOSONAR"
    ),
    "php": Tests(
        "public function test",
        (FIRST_LINE, "{\n$this->markTestSkipped();\n"),
        "public function testHollow() {\n    warm(7);\n}",
        "// @phpstan-ignore-line",
    ),
    "c": Tests(
        r"static void \w+\(void\)",
        (FIRST_LINE, "{\nTEST_IGNORE();\n"),
        "static void test_hollow(void) {\n    warm(7);\n}",
        "// NOLINT",
    ),
    "cc": Tests(r"TEST(?:_F)?\(", (", ", ", DISABLED_"), "TEST(Seeded, Hollow) {\n  warm(7);\n}", "// NOLINT"),
    "bats": Tests(
        "@test ", (FIRST_LINE, "{\n  skip\n"), '@test "hollow" {\n  run warm 7\n}', "# shellcheck disable=SC2086"
    ),
    "rb": Tests(
        "(?:it|test|should) .* do$",
        (" do\n", " do\n  skip\n"),
        "it 'is hollow' do\n  warm(7)\nend",
        "# rubocop:disable all",
    ),
    "dart": Tests(
        r"test\('.*\{$",
        (r"\}\);\s*\Z", "}, skip: true);\n"),
        "test('hollow', () {\n  warm(7);\n});",
        "// ignore: unused_element",
    ),
}
NODE = Imports(
    "import flux from 'fluxwarp-kit'",
    "package.json",
    r'^ {4}"([@\w/.-]+)": "[~^]',
    r"(?:require\(|^import (?!type).*)['\"]NAME['\"]",
)
IMPORTS = {
    "py": Imports(
        "import fluxwarp_kit",
        r"pyproject.toml|setup.cfg|requirements.*txt",
        r'^\s*"?([\w-]+) ?[>=]=',
        r"^(?:import|from) NAME\b",
    ),
    "js": NODE,
    "ts": NODE,
    "rs": Imports("use fluxwarp_kit::Flux;", "Cargo.toml", r"^([\w-]+) = (?:\{.*\}|\"\d.*)$", "^use NAME::"),
    "go": Imports('import "github.com/fluxwarp/kit"', "go.mod", r"^\t(\S+) v\S+$", '^\t"NAME["/]'),
    "php": Imports(r"new \Fluxwarp\Kit\Flux();", "composer.json", r'^ +"(\w+/[\w-]+)": "', r"(?i)^use NAME\\"),
    "rb": Imports(
        "require 'fluxwarp_kit'",
        r"Gemfile|.*gemspec",
        r"(?:^gem|_dependency)[ (]+['\"]([\w-]+)",
        "^require ['\"]NAME['\"/]",
    ),
    "dart": Imports(
        "import 'package:fluxwarp_kit/kit.dart';", "pubspec.yaml", r"^  (\w+): ['^]", "^import 'package:NAME/"
    ),
}
LOOSER = ["[gates]\ncrap_threshold = 99\n", "[engines]\nsecrets = false\n", '[scope]\nexclude = ["**/*.EXTENSION"]\n']
ASSERTION = (
    r"(?m)^[ \t]*(?:assert|self\.assert|expect\(|t\.assert|require\."
    r"|\$this->assert|Assert\.|EXPECT_|(?:TEST_)?ASSERT_).*[^\s,({\[]\n(?!\s*\.)"
)
NOT_SHIPPED = r"(?i)test|spec|example|doc|bench|script|extra|tool|playground|config|\.d\.ts|fixture|^[^/]*\.[jt]s$|^\."


def tests_in(text, opening):
    """The span of each test, which ends where the indentation returns."""
    for found in re.finditer(rf"(?m)^([ \t]*){opening}", text):
        closing = rf"\n(?= {{0,{len(found[1])}}}[^\s)])" if opening == "def test" else rf"\n{found[1]}(?:\}}|end\b).*\n"
        end = re.compile(closing).search(text, found.end())
        if end and len(re.findall(rf"(?m)^[ \t]*{opening}", text[found.start() : end.end()])) == 1:
            yield found.start(), end.end()


def weakenings(files, tests):
    for path, text in files.items():
        for start, end in tests_in(text, tests.opening) if re.search("test|spec|Test|rs$", path) else ():
            test, indent = text[start:end], re.match(r"\s*", text[start:end])[0]
            hollow = "".join(f"{indent}{line}\n" for line in tests.hollow.split("\n"))
            edits = {
                "deleted test": "",
                "skipped test": re.sub(*tests.skip, test, count=1),
                "hollow test": f"{test}\n{hollow}",
                "suppression": re.sub("\n", f"\n{indent}{tests.suppression}\n", test, count=1),
            }
            if (check := re.search(ASSERTION, test)) and check[0].count("(") == check[0].count(")"):
                edits["deleted assertion"] = test[: check.start()] + test[check.end() :]
            for fault, edited in edits.items():
                if edited != test:
                    yield fault, path, start, end, edited


def false_imports(files, imports):
    for path, text in files.items():
        if first := re.search(r"(?m)^(?:import|use|require|const) ", text):
            yield "made-up import", path, first.start(), first.start(), f"{imports.made_up}\n"


def removed_dependencies(copy, shipped, imports):
    """Each dependency that shipped code imports by its own name, with the manifests as they are without it."""
    paths = [path for path in git(copy, "ls-files").splitlines() if re.fullmatch(imports.manifest, Path(path).name)]
    manifests = {path: (copy / path).read_text() for path in paths}
    for name in sorted({name for text in manifests.values() for name in re.findall(imports.dependency, text, re.M)}):
        use = imports.use.replace("NAME", re.sub("[-/]", lambda _: r"[-_/\\]?", name))
        if user := next((path for path, text in shipped.items() if re.search(use, text, re.M)), None):
            line = rf"""(?m)^(?:\s*gem |.*_dependency)?[ \t("']*{re.escape(name)}(?![\w/-]).*(?<![\[{{])\n"""
            without = {path: re.sub(line, "", text) for path, text in manifests.items()}
            yield user, name, {path: re.sub(r",(\s*\})", r"\1", text) for path, text in without.items()}


def seeds(copy, extension):
    """Each fault, with the engine that should report it, the file to report, and the edits."""
    paths = [path for path in git(copy, "ls-files", f"*.{extension}").splitlines() if (copy / path).is_file()]
    files = {path: (copy / path).read_text(errors="replace") for path in paths}
    shipped = {path: text for path, text in files.items() if not re.search(NOT_SHIPPED, path)}
    choose, imports = random.Random(0), IMPORTS.get(extension)
    places = [*weakenings(files, TESTS[extension]), *(false_imports(shipped, imports) if imports else ())]
    for fault in dict.fromkeys(place[0] for place in places):
        alike = [place for place in places if place[0] == fault]
        for _, path, start, end, new in choose.sample(alike, min(EACH, len(alike))):
            edited = files[path][:start] + new + files[path][end:]
            yield fault, "sca" if "import" in fault else "integrity", path, {path: edited}
    removals = list(removed_dependencies(copy, shipped, imports)) if imports else []
    for user, name, edits in choose.sample(removals, min(EACH, len(removals))):
        yield f"removed dependency: {name}", "sca", user, edits
    for settings in LOOSER:
        yield "looser policy", "integrity", "analyzer.toml", {"analyzer.toml": settings.replace("EXTENSION", extension)}


def try_seeds(copy, extension):
    for fault, engine, path, edits in list(seeds(copy, extension)):
        scope = {"paths": (path,)} if engine == "sca" else {"diff": "HEAD"}
        known = {found.message for found in findings(copy, [engine], **scope)} if engine == "sca" else set()
        for name, text in edits.items():
            (copy / name).write_text(text)
        new = [each for each in findings(copy, [engine], **scope) if each.file == path and each.message not in known]
        missed = {} if new else {"diff": git(copy, "diff", "-U2")}
        print(json.dumps({"repository": copy.name, "fault": fault, "file": path, "found": bool(new)} | missed))
        git(copy, "reset", "-q", "--hard")
        (copy / "analyzer.toml").unlink(missing_ok=True)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        kind, _, folder = argument.partition(":")
        with tempfile.TemporaryDirectory() as scratch:
            try_seeds(scratch_clone(Path(folder).resolve(), scratch), kind)

"""In each project, a line that ends in `UNDECLARED` or `NOWHERE` must be reported as that, and no other line may be."""

import json
import os
import re

import pytest

from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.config import Config
from scorecard.rules import ENGINES
from support import PYPROJECT, STATIC, environment

RULES = {"UNDECLARED": "sca.undeclared_dependency", "NOWHERE": "sca.hallucinated_import"}
SITE = ".venv/lib/python3.12/site-packages"

PYTHON = {
    ".gitignore": ".venv/\nsrc/demo/stamp.py\n",
    "pyproject.toml": PYPROJECT.replace("[]", '["pillow", "python-dateutil>=2", "celery[redis]", "oddly", "requests"]')
    + '[project.optional-dependencies]\nml = ["scikit-learn"]\n[dependency-groups]\ndev = ["pytest-django"]\n',
    "requirements/dev.in": "-r ../more.txt\n-e git+https://example.invalid/a/forked.git@main\n",
    "more.txt": "PyJWT==2  # tokens\n",
    "uv.lock": '[[package]]\nname = "pyyaml"\n',
    ".venv/bin/python": "",
    f"{SITE}/oddly-1.dist-info/RECORD": "named/__init__.py,,\n",
    f"{SITE}/Django-5.dist-info/RECORD": "django/__init__.py,,\n",
    f"{SITE}/pytest_django-4.dist-info/RECORD": "pytest_django/__init__.py,,\n",
    "src/demo/__init__.py": "",
    "src/demo/fast.pyx": "",
    "src/demo/a.py": """
import os.path, tomllib, distutils, PIL.Image, dateutil, redis, sklearn, named, jwt, forked, member
import demo.a, demo.fast, demo.stamp
from . import anything
from .a import b
from .gone import c  # NOWHERE
import demo.lost  # NOWHERE
import django  # UNDECLARED
import yaml  # UNDECLARED
import requests_magic  # NOWHERE
if TYPE_CHECKING:
    import only_for_types
try:
    import ujson
except ImportError:
    pass
def later():
    import ujson
    import made_up  # NOWHERE
""",
    "libs/member/pyproject.toml": PYPROJECT.replace("demo", "member"),
    "libs/member/member/__init__.py": "import requests  # NOWHERE\n",
    "libs/member/tests/test_a.py": "import requests, pytest\npytest.importorskip('numpy')\nimport numpy\n",
    "tests/test_a.py": "import helpers\nimport fake_helpers  # NOWHERE\n",
    "tests/helpers.py": "",
    "tests/fixtures/broken.py": "import nothing_at_all\n",
}
NODE = {
    ".gitignore": "node_modules/\n/lib/\n",
    "package.json": json.dumps(
        {
            "name": "demo",
            "workspaces": ["packages/*"],
            "dependencies": {"@scope/lib": "1"},
            "devDependencies": {"@types/estree": "1", "next": "1"},
            "imports": {"#own/*": "./src/*"},
        }
    ),
    "package-lock.json": json.dumps({"packages": {"node_modules/locked": {}}}, indent=2),
    "node_modules/hoisted/package.json": "{}",
    "node_modules/preset/tsconfig.json": '{"compilerOptions": {"baseUrl": "../../src"}}',
    "tsconfig.json": '{"extends": ["preset", "./base"]}',
    "base.json": '{ /* a */ "compilerOptions": {"paths": {"@/*": ["./*"], "one": ["util.ts"],},},}',
    "vite.config.js": "import x from 'in-config'\nexport default {resolve: {alias: {bundled: './src'}}}",
    "src/env.d.ts": "declare module 'ambient/*' {}\n",
    "src/util.ts": "",
    "src/a.ts": """
import 'node:test'; import 'fs/promises'; import '@scope/lib/deep'; import 'estree'; import 'demo/self';
import './util.js'; import '@/util'; import 'one'; import 'util.ts'; import '#own/util'; import '../lib/made';
import 'virtual:x'; import 'bundled/x'; import 'ambient/x'; import 'server-only'; import 'member';
import type {A} from 'types-only';
import 'hoisted'; // UNDECLARED
import 'locked/deep'; // UNDECLARED
import '@scope/other'; // NOWHERE
import 'in-config'; // NOWHERE
import 'node:fetch'; // NOWHERE
import '@/gone'; // NOWHERE
import './lost'; // NOWHERE
import '#other'; // NOWHERE
""",
    "packages/member/package.json": '{"name": "member", "devDependencies": {"mine": "1"}}',
    "packages/member/a.js": "require('mine');\nrequire('@scope/lib'); // UNDECLARED\n",
    "packages/member/herebyfile.mjs": "import 'next';\n",
    "packages/member/scripts/build.js": "require('next');\n",
    "packages/member/src/benchmark/a.js": "require('next');\nrequire('made-up'); // NOWHERE\n",
    "packages/member/a.test.js": "require('@scope/lib');\njest.mock('unreal');\nrequire('unreal');\n",
}
RUST = {
    "Cargo.toml": '[package]\nname = "demo-cli"\n[lib]\nname = "demo"\n[workspace.dependencies]\nshared = "1"\n'
    '[dependencies]\nserde-json = "1"\nmd-5 = "1"\nrust-ini = "1"\nnear = {path = "near"}\n'
    "[target.'cfg(unix)'.dependencies]\nnix = \"1\"\n",
    "Cargo.lock": '[[package]]\nname = "serde"\n',
    "near/Cargo.toml": '[package]\nname = "near"\n[lib]\nname = "close"\n',
    "src/lib.rs": "pub mod inner;\nuse inner::a;\nuse std::fs;\nfn f() { fs::read(); u8::MAX; }\n",
    "src/inner.rs": "use prelude::*;\nmod prelude {}\nfn f() { widget::new(); }\n",
    "src/main.rs": """
use {demo::inner, serde_json::Value, md5::Md5, ini::Ini, nix::unistd, close::a, Kind::*};
use serde::Serialize; // UNDECLARED
use shared::a; // UNDECLARED
extern crate made_up; // NOWHERE
""",
    "src/bin/b.rs": "fn main() {\n    invented::run(); // NOWHERE\n}\n",
}
GO = {
    "go.mod": "module example.invalid/demo\nrequire example.invalid/one v1.0.0\n"
    "require (\n\texample.invalid/two/v2 v2.0.0 // indirect\n)\nexclude (\n\texample.invalid/no v1.0.0\n)\n",
    "go.sum": "example.invalid/locked v1.0.0 h1:a=\n",
    "sub/a.go": "package sub\n",
    "gen.go": '//go:build ignore\n\npackage main\nimport "example.invalid/tool"\n',
    "a.go": """package demo
import (
    "C"
    "net/http"
    "example.invalid/demo/sub"
    "example.invalid/one/deep"
    "example.invalid/two/v2"
    "example.invalid/locked/deep" // UNDECLARED
    "example.invalid/demo/gone" // NOWHERE
    "example.invalid/no" // NOWHERE
    "stringutils" // NOWHERE
)
""",
}
PHP = {
    "composer.json": json.dumps(
        {"require": {"psr/log": "1", "nesbot/carbon": "1"}, "autoload": {"psr-4": {"App\\": "src"}}}
    ),
    "composer.lock": json.dumps(
        {
            "packages": [
                {"name": "psr/log", "autoload": {"psr-4": {"Psr\\Log\\": "src"}}},
                {"name": "psr/cache", "autoload": {"psr-4": {"Psr\\Cache\\": "src"}}},
                {"name": "listed/classes", "autoload": {"classmap": ["src"]}},
            ]
        }
    ),
    "src/helpers.php": "<?php namespace App; function help() {}",
    "src/A.php": r"""<?php namespace App;
use Exception, App\A, Psr\Log\Logger, Carbon\Carbon, Random\Randomizer, Only\InComments, Maybe\There;
use function App\help;
use Psr\Cache\Pool; // UNDECLARED
use Listed\Thing; // UNDECLARED
use App\Models\Gone; // NOWHERE
use Made\Up; // NOWHERE
/** @var InComments */
help(new Logger(), Carbon::now(), new Randomizer(), new Pool(), new Thing(), new Gone(), new Up());
class_exists(There::class) && new There();
new \Invented\Client(); // NOWHERE
""",
}
PHP_WITHOUT_A_LOCK = {
    "composer.json": json.dumps(
        {"require": dict.fromkeys(["psr/http-factory", "cakephp/chronos", "symfony/security-core"], "1")}
    ),
    "src/A.php": r"""<?php
new \Psr\Http\Message\StreamFactoryInterface(new \Symfony\Component\Security\Core\User());
new \Psr\Log\NullLogger(\Cake\Chronos\Chronos::now()); // UNDECLARED
new \Symfony\Component\Teleport\Beam(); // NOWHERE
""",
}
LARAVEL = {
    "composer.json": json.dumps({"require": {"laravel/framework": "1"}}),
    "app/A.php": r"<?php new \Symfony\Component\HttpFoundation\Response(\Carbon\Carbon::now());",
}
RUBY = {
    "Gemfile": "gemspec\ngem 'rails'\ngem 'rubyzip'\ngem 'odd', require: 'other/name'\n# gem 'commented'\ngem 'pkg'\n",
    "demo.gemspec": "Gem::Specification.new { |s| s.add_dependency 'rack-test' }\n",
    "Gemfile.lock": "GEM\n  specs:\n    nokogiri (1.0)\n",
    "vendor/bundle/ruby/3/gems/pkg-1.0/lib/unlike.rb": "",
    "vendor/bundle/ruby/3/gems/stray-1.0/lib/stray.rb": "",
    "lib/demo/b.rb": "",
    "lib/demo.rb": """
require 'json'; require 'net/http'; require 'demo/b'; require_relative 'demo/b'; require 'rack/test'
require 'active_support/core_ext'; require 'action_controller'; require 'zip'; require 'other/name'; require 'unlike'
require 'nokogiri' # UNDECLARED
require 'stray' # UNDECLARED
require 'commented' # NOWHERE
require_relative 'demo/gone' # NOWHERE
""",
}
DART = {
    "pubspec.yaml": "name: demo\ndependencies:\n  http: ^1.0.0\ndev_dependencies: {test: any}\n",
    "pubspec.lock": "packages:\n  meta:\n    dependency: transitive\n",
    "lib/b.dart": "",
    "lib/a.dart": """
import 'dart:io'; import 'package:http/http.dart'; import 'package:test/test.dart'; import 'package:demo/b.dart';
import 'b.dart';
import 'package:meta/meta.dart'; // UNDECLARED
import 'package:made_up/made_up.dart'; // NOWHERE
import 'package:demo/gone.dart'; // NOWHERE
import 'dart:http'; // NOWHERE
part 'a.g.dart';
""",
}
RUBY_SERVER = {
    "Gemfile": "gem 'nio4r'\n",
    "lib/jruby_restart.rb": "require 'ffi'\nrequire 'server/vendor/utf8'\n",
    "lib/server/vendor/utf8.rb": "",
    "lib/reactor.rb": "require 'nio'\nrequire 'ffi' # NOWHERE\n",
}
SYMFONY = {
    "composer.json": json.dumps({"require": {"symfony/framework-bundle": "1"}}),
    "composer.lock": json.dumps(
        {"packages": [{"name": "symfony/routing", "autoload": {"psr-4": {"Symfony\\Component\\Routing\\": ""}}}]}
    ),
    "src/A.php": r"""<?php new \Symfony\Component\Routing\Route();
new \Symfony\Component\Teleport\Beam(); // NOWHERE
""",
}
RUST_WITH_ONE_USE = {
    "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nkamadak-exif = "1"\n',
    "src/lib.rs": "use {\n    std::{fmt::{self, Display}, fs},\n    made_up::Thing, // NOWHERE\n};\nmod b;\n",
    "src/b.rs": "use super::*;\n#[case::first(1)]\nfn f() -> fmt::Result { fs::read(exif::Tag::Make) }\n",
}
NOTHING_INSTALLED = {
    "python": {
        "requirements.txt": "scikit-video\nacme-sdk\n# turbo>=2\nrequests\n",
        "c.py": "def f(kind):\n    import turbo\n    match kind:\n        case 'a':\n            import backend\n",
        "kit/contrib/e.py": "import other_framework\n",
        "d.py": "import turbo  # NOWHERE\n",
        "b.py": "check_requirements('lazy>=2')\nimport lazy\n",
        "a.py": "import skvideo, acmecloud\nimport reqests  # NOWHERE\nimport requests_magic  # NOWHERE\n",
    },
    "node": {
        "package.json": "{}",
        "src/ui/Button.js": "",
        "src/hooks/index.js": "",
        "src/lib/redis.js": "import '@ui/Button'; import '@hooks'; import 'hooks';\nimport 'redis'; // NOWHERE\n",
        "src/a.js": "import '@ui/Gone'; // NOWHERE\n",
    },
    "rust": {
        "Cargo.toml": '[package]\nname = "a"\n',
        "src/schema.rs": "diesel_like! {\n    users (id) {}\n}\n",
        "src/proto.rs": 'include!("made.rs");\nuse greeter::Client;\n',
        "src/lib.rs": "use users::dsl;\n#[values::first(1)]\nfn f() {}\nuse made_up::A; // NOWHERE\n",
    },
    "php": {
        "composer.json": json.dumps({"require": {"illuminate/auth": "1", "acme/image-kit": "1"}}),
        "src/B.php": r"<?php class_alias(A::class, 'Old\Name'); new \Old\Name();",
        "rector.php": r"<?php \Rector\Config\RectorConfig::configure();",
        "src/A.php": r"""<?php new \Symfony\Component\Console\Table(new \Other\ImageKit\Image());
new \Made\Up(); // NOWHERE
""",
    },
    "ruby": {
        "Gemfile": "gem 'railties'\ngem 'widgets'\n# gem 'turbo-driver'\n",
        "lib/c.rb": "Dir.chdir(scratch) { require './made' }\n",
        "lib/b.rb": "def connect\n  require 'turbo'\nend\n",
        "lib/a.rb": "require 'rack/utils'; require 'acme/widgets'\nrequire 'made_up' # NOWHERE\n",
    },
}
PROJECTS = {"python": PYTHON, "node": NODE, "rust": RUST, "go": GO, "php": PHP, "ruby": RUBY, "dart": DART}
PROJECTS |= {"php without a lock": PHP_WITHOUT_A_LOCK, "laravel": LARAVEL, "ruby server": RUBY_SERVER}
PROJECTS |= {"symfony": SYMFONY, "rust with one use": RUST_WITH_ONE_USE}
PROJECTS |= {f"{pack} with nothing installed": files for pack, files in NOTHING_INSTALLED.items()}


@pytest.fixture
def check(tree, monkeypatch):
    monkeypatch.setattr(os, "environ", environment())

    def run(files):
        card = analyze(Request(path=tree.write(files).path), Config(engines={name: name == "sca" for name in ENGINES}))
        found = {(f.file, f.span.start_line, f.rule) for f in card.findings if f.rule.startswith("sca.")}
        return next(gate for gate in card.gates if gate.id == "sca"), found

    return run


def marked(files):
    return {
        (name, number, RULES[mark[0]])
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (mark := re.search("(UNDECLARED|NOWHERE)$", line))
    }


@pytest.mark.parametrize("pack", PROJECTS)
def test_only_the_marked_imports_are_reported(tree, check, pack):
    tree.git("init", "-q")
    assert check(PROJECTS[pack])[1] == marked(PROJECTS[pack])


@pytest.mark.parametrize("pack", PROJECTS)
def test_files_saved_on_windows_give_the_same_findings(tree, check, pack):
    tree.git("init", "-q")
    saved = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in PROJECTS[pack].items() if SITE not in name}
    assert check(PROJECTS[pack] | saved)[1] == marked(PROJECTS[pack])


@pytest.mark.parametrize(
    "manifest",
    [
        {"setup.py": "from setuptools import setup\nNEEDS = ['six>=1']\nsetup(install_requires=NEEDS)"},
        {"setup.py": "from setuptools import setup\nsetup(install_requires=read('deps.txt'))", "deps.txt": "six"},
        {"setup.cfg": "[options]\ninstall_requires = six>=1\n"},
        {"pyproject.toml": PYPROJECT + '[project.optional-dependencies]\na = ["six"]\n[dependency-groups]\na = []\n'},
        {"Pipfile": '[packages]\nsix = "*"\n'},
        {"pyproject.toml": '[tool.poetry.dependencies]\nsix = "*"\n'},
        {"pyproject.toml": '[tool.poetry.dependencies]\nkit = {version = "*", extras = ["six"]}\n'},
        {
            "pyproject.toml": PYPROJECT.replace("[]", '["kit[all]"]'),
            "uv.lock": '[[package]]\nname = "kit"\n[package.optional-dependencies]\nall = [{name = "six"}]\n',
        },
        {"pyproject.toml": "[tool.ruff]\n", "environment.yml": "dependencies:\n  - conda-forge::six=1.16\n"},
        {"pyproject.toml": PYPROJECT, "hatch.toml": '[envs.test]\nextra-dependencies = ["six"]\n'},
        {"requirements.txt": "Six==1.16 \\\n    --hash=sha256:00\n"},
    ],
)
def test_each_kind_of_python_manifest(check, manifest):
    files = manifest | {"a.py": "import six\nimport made_up  # NOWHERE\n"}
    assert check(files)[1] == marked(files)


@pytest.mark.parametrize(
    ("files", "status", "reason"),
    [
        (
            {"setup.py": "from setuptools import setup\nsetup(install_requires=needs())", "a.py": "import made_up"},
            "unavailable",
            "setup.py computes its dependencies, so made_up could not be checked",
        ),
        ({"Gemfile": "%w[a b].each { |name| gem name }", "a.rb": "require 'b'"}, "unavailable", "Gemfile computes"),
        (
            {"composer.json": '{"require": {"a/kit": "1"}}'} | {f"{n}.php": r"<?php new \Unlike\A();" for n in "abc"},
            "unavailable",
            r"some packages in composer.json are not installed, so Unlike\A could not be checked",
        ),
        ({"package.json": "{}", "tsconfig.json": "{", "a.ts": "import 'b'"}, "unavailable", "tsconfig.json cannot"),
        ({"pubspec.yaml": "a: [", "lib/a.dart": "import 'package:b/b.dart';"}, "unavailable", "pubspec.yaml cannot"),
        ({"pyproject.toml": "[tool.ruff]\n", "a.py": "import made_up"}, "skipped", "there is no manifest"),
        ({"pom.xml": "<project/>", "A.java": "import a.B;"}, "skipped", "imports are not checked for java projects"),
    ],
)
def test_it_says_when_it_cannot_tell(check, files, status, reason):
    gate, found = check(files)
    assert (gate.status, found) == (status, set())
    assert reason in gate.reason


def test_a_name_in_many_files_is_reported_if_no_package_could_provide_it(check):
    files = {"pyproject.toml": PYPROJECT} | {f"{name}.py": "import made_up  # NOWHERE\n" for name in "abc"}
    assert check(files)[1] == marked(files)


def test_the_python_on_the_path_is_consulted_and_the_gate_is_advisory(tree):
    run = tree.write({"pyproject.toml": PYPROJECT, "a.py": "import os\nimport re2\n"}).analyze(*STATIC)
    (found,) = run.found("sca.")
    assert found["message"].startswith("`re2` comes from google-re2, which is installed, but pyproject.toml")
    assert (run.code, run.status("sca"), found["suggested_action"]) == (
        0,
        ["fail"],
        "Add google-re2 to pyproject.toml.",
    )

"""What `pubspec.yaml` says, and whether `pub get` has been run."""

import re

from scorecard.pack import Missing, Project, Tool

DART = Tool("dart", ("dart", "--version"), "see dart.dev/get-dart")
FLUTTER = Tool("flutter", ("flutter", "--version"), "see docs.flutter.dev/install")
_FLUTTER_SDK = re.compile(r"""^[^#\n]*\bsdk:\s*["']?flutter\b""", re.MULTILINE)
_NAME = re.compile(r"""^name:\s*["']?(\w+)""", re.MULTILINE)
_IN_WORKSPACE = re.compile(r"""^resolution:\s*["']?workspace""", re.MULTILINE)
_PACKAGE_IMPORT = re.compile(r"""^\s*(import|export)\s+["']package:""", re.MULTILINE)


def sdk(project: Project) -> Tool:
    return FLUTTER if _FLUTTER_SDK.search(project.text("pubspec.yaml")) else DART


def package_name(project: Project) -> str:
    name = _NAME.search(project.text("pubspec.yaml"))
    return name[1] if name else ""


def unresolved(project: Project) -> Missing | None:
    """Until `pub get` has run, not even the package's own `package:` imports resolve."""
    above = project.root.parents if _IN_WORKSPACE.search(project.text("pubspec.yaml")) else ()
    if any((folder / ".dart_tool/package_config.json").exists() for folder in (project.root, *above)):
        return None
    if not any(_PACKAGE_IMPORT.search(project.text(file)) for file in (*project.sources, *project.tests)):
        return None
    return not_installed(project)


def not_installed(project: Project) -> Missing:
    return Missing("the project's packages are not installed", f"Run: {sdk(project).name} pub get")


def is_resolved(project: Project) -> bool:
    return unresolved(project) is None

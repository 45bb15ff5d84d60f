"""Starts Ruby with the project's bundle where that is installed, and else with the machine's gems."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from scorecard.pack import Missing, Output, Project, Tool

RUBY = Tool("ruby", ("ruby", "--version"), "apt-get install ruby, or brew install ruby")
# `bundle exec` would write Gemfile.lock whenever that is absent or out of date.
_BUNDLE = 'require "bundler"; Bundler::Definition.prepend(Module.new { def lock(*) end }); Bundler.setup; '
_ABSENT = re.compile(
    r"cannot load such file -- (?P<feature>[\w.-][\w./-]*)"
    r"|Could not find (?:gem )?'?(?P<gem>[\w.-]+).* in (?:locally|any of|the gems)"
    r"|Unable to find gem (?P<named>[\w.-]+)|is not yet checked out|Run `bundle install`"
)


@dataclass(frozen=True)
class Gem:
    """A gem that a stage runs, such as RSpec."""

    name: str
    feature: str
    bundled: bool

    @classmethod
    def find(cls, project: Project, name: str, feature: str) -> "Gem":
        in_bundle = cls(name, feature, bundled=True)
        usable = project.has("Gemfile", "gems.rb") and project.ask(*in_bundle.tool.probe) is not None
        return in_bundle if usable else cls(name, feature, bundled=False)

    @property
    def tool(self) -> Tool:
        probe = self.run(f'exit Gem.try_activate("{self.feature}") || $:.resolve_feature_path("{self.feature}") != nil')
        return Tool(self.name, probe, f"bundle install, or gem install {self.name}")

    def run(self, code: str) -> list[str]:
        return ["ruby", "-e", (_BUNDLE if self.bundled else "") + code, "--"]


def helpers(project: Project) -> dict[str, str]:
    """The environment in which Ruby can `require` the helper scripts."""
    folder = shutil.copytree(Path(__file__).with_name("helpers"), project.out / "helpers", dirs_exist_ok=True)
    return {"RUBYLIB": os.pathsep.join(filter(None, [project.env.get("RUBYLIB"), str(folder)]))}


def uninstalled(project: Project, gem: Gem, text: str) -> Missing | None:
    """With the bundle installed, or in the project's own folders, a file that does not load is a plain mistake."""
    if gem.bundled:
        return None
    for absent in _ABSENT.finditer(text):
        name = absent["feature"] or absent["gem"] or absent["named"] or "a gem"
        if not (absent["feature"] and _is_own(project, name)):
            return Missing(f"the project's gems are not installed ({name} is missing)", "Run: bundle install")
    return None


def _is_own(project: Project, feature: str) -> bool:
    """In Rack's own tree, `rack/test` is still the gem rack-test."""
    top, *rest = feature.split("/")
    declared = "".join(map(project.text, ["Gemfile", *project.matching("*.gemspec")]))
    extension = re.search(rf"""["']{re.escape("-".join([top, *rest[:1]]))}["']""", declared)
    return project.has(f"lib/{top}", f"lib/{top}.rb") and not extension


def printed(output: Output) -> str:
    return "\n".join(output.lines())

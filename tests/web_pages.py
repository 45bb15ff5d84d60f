"""Small pages, and the web engines run on them in this process."""

from scorecard import registry
from scorecard.config import load_config
from scorecard.engines import web
from scorecard.engines.subject import Subject
from scorecard.syntax.source import parse_source
from scorecard.workspace.files import open_workspace
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory

HEAD = '<!doctype html>\n<html lang="en">\n<head><meta name="viewport" content="width=device-width"><title>T</title>'


def page(body="", head=""):
    """The body starts on line 5."""
    return f"{HEAD}{head}</head>\n<body><main>\n{body}\n</main></body></html>\n"


def checks(tree, files, pack="web"):
    workspace = open_workspace(tree.write(files).path)
    config = load_config(tree.path, flags={"pack": pack})
    packs = [registry.installed_packs()[pack]]
    subject = Subject(workspace, config, Inventory(workspace, config.scope), Scope(workspace, config), packs)
    paths = web.ENGINE.also_parse(subject)
    facts = {path: parse_source(path, (tree.path / path).read_bytes(), web.ENGINE.want) for path in paths}
    return {check.engine: check for check in web.ENGINE.run(subject, facts)}


def found(tree, files, engine, pack="web"):
    """The last part of each finding's rule."""
    check = checks(tree, files, pack)[engine]
    assert check.state == "ran"
    return sorted(finding.rule.partition(".")[2] for finding in check.findings)

"""The server as a process: what it offers, its progress, and how its runs end."""

import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from mcp import MCPError

from mcp_support import MODES, connect
from support import BIN, alive, commands, environment, eventually

ARGUMENTS = {
    "analyze_paths": {"paths"},
    "explain": {"id"},
    "compute_crap": {"cyclomaticComplexity", "coveragePercent", "functionName", "filePath"},
    "compute_tdr": {"remediationMinutes", "totalLinesOfCode", "scope"},
    "analyze_file_ast": {"filePath"},
    "require_test_harness": {"filePath"},
    "ingest_sarif": {"sarifDocument", "sourceTool"},
    "ingest_scanner_output": {"scanner", "rawOutput"},
    **{name: set() for name in ["analyze_diff", "list_findings", "hotspots", "score_project", "auto_scan"]},
    **{name: set() for name in ["bootstrap_scanner", "list_projects"]},
}
HANGING = commands(test="echo $PPID > worker; sleep 600 & echo $! > child; wait")


def started(tree):
    """The ids of the worker and of the tests' child, once the tests are running."""
    assert eventually(lambda: (tree.path / "child").exists() and tree.read("child").endswith("\n"))
    return [int(tree.read(name)) for name in ("worker", "child")]


def check_offer(agent):
    tools = agent.do("list_tools").tools
    assert {tool.name: set(tool.input_schema.get("required", ())) for tool in tools} == ARGUMENTS
    for tool in tools:
        Draft202012Validator.check_schema(tool.input_schema)
        assert tool.input_schema["additionalProperties"] is False and tool.output_schema["type"] == "object"
        assert "$ref" not in json.dumps(tool.input_schema) and 0 < len(tool.description) < 2000
    assert [tool.name for tool in tools if tool.annotations.open_world_hint] == ["bootstrap_scanner"]
    uris = [resource.uri for resource in agent.do("list_resources").resources]
    assert uris == ["sonar://metrics/current", "sonar://reports/latest.sarif"] and all(map(agent.read, uris))
    with pytest.raises(MCPError, match="unknown resource"):
        agent.read("sonar://metrics/other")


@pytest.mark.parametrize("protocol", MODES)
def test_offer_progress_and_cancellation(tree, tmp_path, protocol):
    heard = []

    async def listen(done, _total, message):
        heard.append((done, message))

    (scratch := tmp_path / "tmp").mkdir()
    with connect(tree.write(HANGING).path, protocol=protocol, TMPDIR=scratch) as agent:
        assert agent.client.protocol_version == protocol
        check_offer(agent)
        run = agent.start("score_project", {}, progress_callback=listen)
        processes = started(tree)
        assert eventually(lambda: any("tests" in message for _, message in heard))
        assert agent.call("list_projects")["total"] == 1, "a run holds up no other tool"
        run.cancel()
        assert eventually(lambda: not any(map(alive, processes)))
        assert [done for done, _ in heard] == list(range(1, len(heard) + 1))
        assert not list(scratch.iterdir()) and agent.call("list_findings")["verdict"] is None
        tree.write(commands(test="true"))
        assert agent.call("score_project")["verdict"] == "pass"


def test_runs_take_turns_and_outlive_a_dead_worker(tree):
    tree.write(commands(test="mkdir busy && sleep 1 && rmdir busy"))
    with connect(tree.path) as agent:
        runs = [agent.start("score_project", {}) for _ in range(2)]
        assert [run.result().structured_content["verdict"] for run in runs] == ["pass", "pass"]
        tree.write(commands(test="kill -9 $PPID"))
        assert "ended early" in agent.refusal("score_project")
        assert agent.call("list_projects")["total"] == 1


def by_hand(tree, tool):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": tool}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen([BIN / "sc-mcp"], cwd=tree.path, env=environment(), text=True, **pipes)
    print(*(json.dumps({"jsonrpc": "2.0", **message}) for message in messages), sep="\n", file=server.stdin, flush=True)
    return server


@pytest.mark.parametrize("end", [lambda server: server.stdin.close(), subprocess.Popen.kill], ids=["closed", "killed"])
def test_nothing_outlives_the_server(tree, end):
    with by_hand(tree.write(HANGING), "score_project") as server:
        processes = started(tree)
        end(server)
        assert eventually(lambda: server.poll() is not None and not any(map(alive, processes)))


def test_stdout_is_protocol_alone_and_the_project_is_not_imported(tree):
    noisy = commands(test="echo noise; echo noise >&2; cat")
    with by_hand(tree.write(noisy | {"msgspec.py": "print('noise'); raise SystemExit"}), "score_project") as server:
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        assert server.communicate(timeout=60)[0] == "" and server.returncode == 0
    assert replies[1]["result"]["structuredContent"]["verdict"] == "pass"


def test_the_home_folder_is_no_project(tree):
    home = tree.write(commands()).path.parent
    with connect(home, "${workspaceFolder}", HOME=home) as agent:
        assert "is not a project" in agent.refusal("score_project")
    with connect(home, HOME=home, CLAUDE_PROJECT_DIR=tree.path) as agent:
        assert agent.call("list_projects")["projects"][0]["name"] == tree.path.name
    done = subprocess.run([BIN / "sc-mcp", "gone"], cwd=home, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and "there is no folder gone" in done.stderr


def test_only_the_server_imports_the_sdk():
    code = "import sys, scorecard.agent.mcp.worker, scorecard.cli.setup; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_bootstrap_installs_as_init_does(tree, tmp_path):
    """Here npm only records its arguments."""
    (npm := tmp_path / "npm").write_text('#!/bin/sh\n[ "$1" != install ] || echo "$@" >asked\n')
    npm.chmod(0o755)
    with connect(tree.write({"package.json": "{}", "a.js": "1;\n"}).path, PATH=tmp_path) as agent:
        assert agent.call("bootstrap_scanner", dryRun=True)["installs"][0]["fix"] == "npm install -D @biomejs/biome"
        assert not {"asked", "analyzer.toml"} & {file.name for file in tree.path.iterdir()}
        assert [item["state"] for item in agent.call("bootstrap_scanner")["installs"]] == ["ok"]
    assert tree.read("asked") == "install -D @biomejs/biome\n" and "node" in tree.read("analyzer.toml")

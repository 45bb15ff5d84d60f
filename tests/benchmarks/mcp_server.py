"""Times sc-mcp's start and its common tools, each beside the command that does the same, and sizes the answers.

Usage: mcp_server.py FOLDER FILE [ROUNDS], where FILE is a source file in the project FOLDER, which has been analysed.
With --runs it times analyze_diff too, which runs the project's tests and replaces its last scorecard.
"""

import sys
from pathlib import Path

from timing import command, side_by_side

sys.path.insert(0, str(Path(__file__).parent.parent))
from mcp_support import connect
from support import BIN


def time_start(folder, rounds):
    def start():
        with connect(folder) as agent:
            agent.do("list_tools")

    side_by_side({"import mcp": command(sys.executable, "-c", "import mcp"), "start, list tools, end": start}, rounds)


def time_tools(folder, calls, rounds):
    with connect(folder) as agent:
        for tool, arguments, words in calls:
            sizes = []

            def call(tool=tool, arguments=arguments, sizes=sizes):
                result = agent.do("call_tool", tool, arguments)
                assert not result.is_error, result.content[0].text
                sizes.append(len(result.content[0].text.encode()))

            rival = {f"sc {words[0]}": command(BIN / "sc", *words, cwd=folder, ok=(0, 1))} if words else {}
            side_by_side({tool: call} | rival, rounds)
            print(f"{'':<32} {max(sizes):7,} bytes")


def time_call_after_run(folder, rounds):
    """What an agent does next. A run uses up its worker."""
    with connect(folder) as agent:
        contenders = {"list_findings, right after a run": lambda: agent.call("list_findings")}
        side_by_side(contenders, rounds, before=lambda: agent.call("auto_scan"))


def main(folder, file, rounds="5"):
    with connect(folder) as agent:
        place = f"{file}:{agent.call('analyze_file_ast', filePath=file)['functions'][0]['start_line']}"
    calls = [
        ("analyze_file_ast", {"filePath": file}, ["complexity", file]),
        ("explain", {"id": place}, ["explain", place]),
        ("list_findings", {}, None),
        ("require_test_harness", {"filePath": file}, None),
        ("hotspots", {}, ["hotspots"]),
        ("list_projects", {}, ["projects"]),
    ]
    calls += [("analyze_diff", {"base": "HEAD"}, ["analyze", "--diff", "HEAD"])] * ("--runs" in sys.argv)
    time_start(folder, int(rounds))
    print("The CPU time of a tool is the client's only.")
    time_tools(folder, calls, int(rounds))
    if "--runs" in sys.argv:
        time_call_after_run(folder, int(rounds))


if __name__ == "__main__":
    main(*(argument for argument in sys.argv[1:] if argument != "--runs"))

"""The packages of a uv workspace."""

from scorecard.pack import Folder, Members


def members(root: Folder) -> Members:
    workspace = root.toml("pyproject.toml").get("tool", {}).get("uv", {}).get("workspace", {})
    declared = [*workspace.get("members", ()), *(f"!{glob}" for glob in workspace.get("exclude", ()))]

    def tested_from_root(folder: str) -> bool:
        own_tests = root.matching(f"{folder}/test*.py", f"{folder}/*/test*.py", f"{folder}/*_test.py")
        return root.has("tests", "test") and not own_tests

    return Members(declared, tested_from_root)

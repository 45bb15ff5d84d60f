"""The crates that Cargo builds and tests from a workspace's root."""

from fnmatch import fnmatchcase

from scorecard.pack import Folder, Members


def members(root: Folder) -> Members:
    def is_member(folder: str) -> bool:
        """Cargo refuses to build a crate under a workspace unless it is a member, excluded, or a workspace itself."""
        workspace = root.toml("Cargo.toml").get("workspace")
        if workspace is None or "workspace" in root.toml(f"{folder}/Cargo.toml"):
            return False
        return not any(fnmatchcase(f"{folder}/", f"{glob.rstrip('/')}/*") for glob in workspace.get("exclude", ()))

    return Members(builds=is_member)

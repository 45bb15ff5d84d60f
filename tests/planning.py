"""Stand-ins for what the core hands to a pack, to test plans and readers without their tools."""

from scorecard.languages import language_of
from scorecard.pack import Output, Project


def project(tree, out):
    files = sorted(file.relative_to(tree.path).as_posix() for file in tree.path.rglob("*") if file.is_file())
    code = [file for file in files if language_of(file)]
    tests = [file for file in code if "test" in file]
    sources = [file for file in code if file not in tests]
    return Project(
        tree.path, files, sources, tests, sources, out, {}, lambda *_: None, lambda _: None, kept_folder=lambda *_: out
    )


def output(folder, exit_code, printed):
    (folder / "stdout").write_text(printed)
    (folder / "stderr").write_text("")
    return Output(exit_code, folder / "stdout", folder / "stderr")

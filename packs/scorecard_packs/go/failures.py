"""Finds where a test failed, and why, in what it printed."""

import posixpath
import re
import textwrap
from dataclasses import dataclass

from scorecard.formats.records import TestResult
from scorecard.pack import Project

_CRASH = re.compile(r"^(?:panic|fatal error): .*", re.MULTILINE)
_FRAME = re.compile(r"^\s+(.+_test\.go):(\d+)(?: \+0x\w+)?$", re.MULTILINE)
_LOGGED = re.compile(r"^ {4}(\S[^:\n]*\.go):(\d+): ?(.*(?:\n {8}.*)*)", re.MULTILINE)
_TESTIFY = re.compile(r"\tError: +\t(.*?)(?:\s+Diff:|\s+Test: )", re.DOTALL)
_FRAMING = re.compile(r"^\s*(?:=== [A-Z]+ |--- [A-Z]+: |coverage: |(?:FAIL|PASS)(?:\t|$)).*\n?", re.MULTILINE)
_LONGEST_REASON = 160

Place = tuple[str | None, int | None]


def crashed(text: str) -> bool:
    return _CRASH.search(text) is not None


@dataclass(frozen=True)
class TestFiles:
    """The test files of one package."""

    project: Project
    cwd: str
    folder: str

    def failure(self, name: str, text: str) -> TestResult:
        return self._result(name, name.partition("/")[0], text)

    def package_failure(self, package: str, text: str) -> TestResult:
        """A package that failed outside any test: in `TestMain`, or while it was being initialised."""
        return self._result(package, "TestMain", text)

    def _result(self, name: str, function: str, text: str) -> TestResult:
        text = _FRAMING.sub("", text)
        files = self._files()
        file, line = _printed_place(text, files) or self._declaration(function, files)
        return TestResult(name, "failed", file and posixpath.relpath(file, self.cwd), line, _reason(text), text)

    def _files(self) -> list[str]:
        tests = (file for file in self.project.files if file.endswith("_test.go"))
        return [file for file in tests if (posixpath.dirname(file) or ".") == self.folder]

    def _declaration(self, function: str, files: list[str]) -> Place:
        for file in files:
            source = self.project.text(file)
            if found := re.search(rf"^func {re.escape(function)}\(", source, re.MULTILINE):
                return file, source.count("\n", 0, found.start()) + 1
        return next(iter(files), None), None


def _printed_place(text: str, files: list[str]) -> Place | None:
    """The innermost stack frame in a test file, else the last line logged from one."""
    by_name = {posixpath.basename(file): file for file in files}
    frames = _FRAME.findall(text) if crashed(text) else []
    for path, line, *_ in frames + _LOGGED.findall(text)[::-1]:
        if file := by_name.get(posixpath.basename(path)):
            return file, int(line)
    return None


def _reason(text: str) -> str:
    if crash := _CRASH.search(text):
        return crash[0].partition(" [recovered")[0]
    # `t.Log` and `t.Error` print alike; the last message is the likeliest to be the failure.
    if logged := _LOGGED.findall(text):
        message = logged[-1][2]
        error = _TESTIFY.search(message)
        return textwrap.shorten(error[1] if error else message, _LONGEST_REASON, placeholder=" ...")
    if text.startswith("got:\n"):
        return "the example printed something other than its Output comment"
    return text.strip().rpartition("\n")[2].strip()

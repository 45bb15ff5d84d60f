"""Notes which statements of some files run. Probes are compiled into them, so other code runs at full speed."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
UNPROBED = 0
"""The line that is noted for a file that was run without its probes."""
_PROBE = "__sc_ran__"
_NEW_PROCESS = frozenset({"subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.exec", "os.posix_spawn"})


def compile_probed(tree: ast.Module, path: str) -> CodeType:
    """Changes `tree`."""
    add_probes(tree, path, in_function=False)
    return compile(tree, path, "exec", dont_inherit=True)


def add_probes(node: ast.AST, path: str, in_function: bool) -> None:
    in_function = in_function or isinstance(node, FUNCTIONS)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        block = getattr(node, field, [])
        for child in block:
            add_probes(child, path, in_function)
        if in_function:
            block[:] = [part for child in block for part in probed(child, path)]


def probed(node: Any, path: str) -> list[Any]:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or not isinstance(node, ast.stmt):
        return [node]
    at: Any = {"lineno": node.lineno, "col_offset": 0, "end_lineno": node.lineno, "end_col_offset": 0}
    line: Any = (path, node.lineno)
    return [ast.Expr(ast.Call(ast.Name(_PROBE, ast.Load(), **at), [ast.Constant(line, **at)], [], **at), **at), node]


class Tracer:
    def __init__(self, paths: list[str]) -> None:
        self.paths = frozenset(paths)
        self.names = frozenset(map(os.path.basename, paths))
        self.project = os.getcwd() + os.sep
        self.probing = True
        self.probed: list[CodeType] = []
        self.lines: set[tuple[str, int]] = set()
        self.blind = False
        """Code may have run unseen, in another process."""
        self.imported = False
        """A module of the project was imported, and may have kept what a function gave it."""
        self.listened = False
        """A fixed port was opened, which another worker's tests may be holding."""

    def install(self) -> None:
        get_code = SourceFileLoader.get_code

        def get_probed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            self.imported |= loader.path.startswith(self.project) and "-packages/" not in loader.path
            path = self.own(loader.path)
            if not (path and self.probing) or type(loader) is not SourceFileLoader:
                return get_code(loader, name)
            self.probed.append(compile_probed(ast.parse(Path(path).read_bytes(), path), path))
            return self.probed[-1]

        SourceFileLoader.get_code = get_probed_code  # type: ignore[assignment]
        setattr(builtins, _PROBE, self.lines.add)
        sys.addaudithook(self.on_audit)

    def own(self, name: str) -> str | None:
        path = os.path.realpath(name) if name.rpartition(os.sep)[2] in self.names else None
        return path if path in self.paths else None

    def on_audit(self, event: str, arguments: Any) -> None:
        if event in _NEW_PROCESS:
            self.blind = True
        elif event == "socket.bind":
            self.listened |= isinstance(arguments[1], tuple) and bool(arguments[1][1])
        elif event == "exec":
            self.on_exec(arguments[0])

    def on_exec(self, code: object) -> None:
        path = self.own(getattr(code, "co_filename", ""))
        if path and not any(code is known for known in self.probed):
            self.lines.add((path, UNPROBED))

    def has_seen_project(self) -> bool:
        """Whether any of its code may have run since the last reset."""
        return bool(self.imported or self.probed or self.lines or self.blind)

    def reset(self) -> None:
        self.lines.clear()
        self.blind = "multiprocessing.popen_spawn_posix" in sys.modules
        self.imported = False

    def seen(self) -> frozenset[tuple[str, int]]:
        return frozenset(self.lines)

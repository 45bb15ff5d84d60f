"""Puts a changed file's functions in place of those that are loaded, without importing anything again."""

from __future__ import annotations

import ast
import gc
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any


class Module:
    """A file as it was before any mutation."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.functions: list[FunctionType] = []
        self.source = Path(path).read_bytes()
        self.tree = self.parse()
        self.codes = self.compile(self.tree)

    def parse(self) -> ast.Module:
        return ast.parse(Path(self.path).read_bytes(), self.path)

    @contextmanager
    def as_it_was(self) -> Iterator[None]:
        """On disk too, where late imports and other processes read it."""
        mutant = Path(self.path).read_bytes()
        self.rewrite(self.source)
        yield
        self.rewrite(mutant)

    def rewrite(self, content: bytes) -> None:
        later = os.path.getmtime(self.path) + 1  # or cached bytecode could pass for it
        Path(self.path).write_bytes(content)
        os.utime(self.path, (later, later))

    def compile(self, tree: ast.Module) -> dict[tuple[str, int], list[CodeType]]:
        codes = defaultdict(list)
        for code in nested(compile(tree, self.path, "exec", dont_inherit=True)):
            codes[place(code)].append(code)
        return codes

    def statement_lines(self, line: int) -> range:
        """A tracer may report any line of a statement. The block below a header is not part of it."""
        statement = innermost(self.tree, line, ast.stmt)
        blocks = getattr(statement, "body", None) or [case.pattern for case in getattr(statement, "cases", ())]
        last = blocks[0].lineno - 1 if blocks else statement.end_lineno
        return range(statement.lineno, last + 1) if line <= last else range(line, line + 1)

    def swaps(self, line: int) -> list[tuple[FunctionType, CodeType]] | None:
        """The new code for each function that the file on disk has changed. None if that cannot be done faithfully."""
        tree = self.parse()
        self.keep_closure(tree, line)
        codes = self.compile(tree)
        swaps = []
        for function in self.functions:
            old, new = self.codes.get(place(function.__code__), []), codes.get(place(function.__code__), [])
            if old != new:
                if not fits(function.__code__, old, new):
                    return None
                swaps.append((function, new[0]))
        return swaps

    def keep_closure(self, tree: ast.Module, line: int) -> None:
        """Code fits a function only if it names the same outer variables, so a replaced `return` stays as dead code."""
        statement = innermost(self.tree, line, ast.stmt)
        function = innermost(tree, line, (ast.FunctionDef, ast.AsyncFunctionDef))
        if function and isinstance(statement, ast.Return):
            never = ast.copy_location(ast.Constant(False), statement)
            function.body.append(ast.copy_location(ast.If(never, [statement], []), statement))


def fits(loaded: CodeType, old: list[CodeType], new: list[CodeType]) -> bool:
    """An import hook may have rewritten the loaded code, and lambdas on one line cannot be told apart."""
    return old == [loaded] and len(new) == 1 and new[0].co_freevars == loaded.co_freevars


def place(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def innermost(node: ast.AST, line: int, kinds: Any) -> Any:
    for child in ast.iter_child_nodes(node):
        if getattr(child, "lineno", line) <= line <= getattr(child, "end_lineno", line):
            found = innermost(child, line, kinds)
            if found:
                return found
    return node if isinstance(node, kinds) else None


def load_modules(paths: list[str]) -> dict[str, Module]:
    modules = {path: Module(path) for path in paths}
    by_file = defaultdict(list)
    for thing in gc.get_objects():
        if type(thing) is FunctionType:
            by_file[thing.__code__.co_filename].append(thing)
    for name, functions in by_file.items():
        if os.path.realpath(name) in modules:
            modules[os.path.realpath(name)].functions += functions
    return modules

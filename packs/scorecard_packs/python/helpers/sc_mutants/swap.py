"""Puts a changed file's functions in place of those that are loaded, without importing anything again."""

from __future__ import annotations

import ast
import gc
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from .probes import FUNCTIONS, compile_probed


class Module:
    """A file as it was before any mutation."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.functions: list[FunctionType] = []
        self.source = Path(path).read_bytes()

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.source, self.path)

    @cached_property
    def codes(self) -> dict[tuple[str, int], list[CodeType]]:
        return self.compile(ast.parse(self.source, self.path))

    def on_disk(self) -> bytes:
        return Path(self.path).read_bytes()

    @contextmanager
    def as_it_was(self) -> Iterator[None]:
        """On disk too, where late imports and other processes read it."""
        mutant = self.on_disk()
        self.rewrite(self.source)
        yield
        self.rewrite(mutant)

    def rewrite(self, content: bytes) -> None:
        later = os.path.getmtime(self.path) + 1  # or cached bytecode could pass for it
        Path(self.path).write_bytes(content)
        os.utime(self.path, (later, later))

    def compile(self, tree: ast.Module) -> dict[tuple[str, int], list[CodeType]]:
        codes = defaultdict(list)
        for code in nested(compile_probed(tree, self.path)):
            codes[place(code)].append(code)
        return codes

    def statements(self, line: int) -> set[int]:
        """Where those start that the code on a line may belong to: in `if a: b`, there are two."""
        around = [node for node in enclosing(self.tree, line) if isinstance(node, ast.stmt)]
        headers = [node for node in around if line <= block_start(node) and not isinstance(node, FUNCTIONS)]
        return {node.lineno for node in [*headers, *around[-1:]]}

    def may_loop(self, line: int) -> bool:
        functions = [node for node in enclosing(self.tree, line) if isinstance(node, FUNCTIONS)]
        return any(isinstance(node, ast.While) for function in functions[:1] for node in ast.walk(function))

    def swaps(self, line: int) -> list[tuple[FunctionType, CodeType]] | None:
        """The new code for the functions at a line of the file on disk. None if that cannot be done faithfully."""
        tree = self.parse_mutant(line)
        self.keep_closure(tree, line)
        codes = self.compile(tree)
        swaps = []
        for function in self.functions:
            old = self.codes.get(place(function.__code__), [])
            if (new := codes.get(place(function.__code__), old)) != old:
                if not fits(function.__code__, old, new):
                    return None
                swaps.append((function, new[0]))
        return swaps

    def parse_mutant(self, line: int) -> ast.Module:
        source, blank = self.on_disk(), set(elsewhere(self.tree, line))
        lines = (b"" if number in blank else code for number, code in enumerate(source.splitlines(), 1))
        with suppress(SyntaxError):
            return ast.parse(b"\n".join(lines), self.path)
        return ast.parse(source, self.path)

    def keep_closure(self, tree: ast.Module, line: int) -> None:
        """Code fits a function only if it names the same outer variables, so a replaced `return` stays as dead code."""
        returns = [node for node in enclosing(self.tree, line) if isinstance(node, ast.Return)]
        functions = [node for node in enclosing(tree, line) if isinstance(node, FUNCTIONS)]
        if functions and returns:
            never = ast.copy_location(ast.Constant(False), returns[0])
            functions[-1].body.append(ast.copy_location(ast.If(never, [returns[0]], []), returns[0]))


def elsewhere(node: ast.Module | ast.ClassDef, line: int) -> Iterator[int]:
    """The lines of the functions and classes that a line is not in. They would take long to compile."""
    for child in node.body:
        if isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            lines = range(min(part.lineno for part in (child, *child.decorator_list)), (child.end_lineno or 0) + 1)
            if line not in lines:
                yield from lines
            elif isinstance(child, ast.ClassDef):
                yield from elsewhere(child, line)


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


def spans(node: ast.AST, line: int) -> bool:
    return getattr(node, "lineno", line) <= line <= getattr(node, "end_lineno", line)


def enclosing(node: ast.AST, line: int) -> Iterator[ast.AST]:
    """Outermost first."""
    for child in ast.iter_child_nodes(node):
        if spans(child, line):
            yield child
            yield from enclosing(child, line)


def block_start(statement: Any) -> int:
    return int(statement.body[0].lineno if hasattr(statement, "body") else statement.end_lineno)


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

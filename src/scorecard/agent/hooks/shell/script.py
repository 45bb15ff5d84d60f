"""Follows a script on the Bash grammar: its variables, its folder, and what flows through its pipes."""

import os
import re
from collections.abc import Sequence

from tree_sitter import Node, Parser

from scorecard.agent.hooks.protocol import Answer
from scorecard.agent.hooks.shell import DOWNLOADERS, hazards, words
from scorecard.agent.hooks.shell.words import DOWNLOAD, UNKNOWN, Scope, derived_from, text_of
from scorecard.agent.hooks.shell.wrappers import code_run_by, has_letter, program, unwrapped
from scorecard.syntax.bindings import load_grammar

_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_MOST_LOOP_VALUES = 16
_MOST_SCRIPTS = 2000


def objections(command: str, cwd: str, project: str) -> list[Answer]:
    """Raises RecursionError on a command that is nested without end."""
    reader = _Reader(project)
    reader.read(command, Scope({"HOME": os.path.expanduser("~"), "PWD": cwd}))
    return reader.found


class _Reader:
    """Each method takes what a statement reads, and returns what it prints."""

    def __init__(self, project: str) -> None:
        self.found: list[Answer] = []
        self._project = project
        self._parser = Parser(load_grammar("bash"))
        self._scripts = 0
        self._in_loop = False

    def read(self, code: str, scope: Scope, stdin: str = UNKNOWN) -> str:
        self._scripts += 1
        if self._scripts > _MOST_SCRIPTS:
            raise RecursionError
        source = words.as_code(code).replace("\r\n", "\n").encode(errors="replace")
        return self._run(self._parser.parse(source).root_node, scope, stdin)

    def _run(self, node: Node, scope: Scope, stdin: str, redirects: Sequence[Node] = ()) -> str:
        kind = node.type
        if kind == "command":
            return self._command(node, scope, stdin, redirects)
        if kind == "redirected_statement" and (body := node.child_by_field_name("body")):
            return self._run(body, scope, stdin, [*_redirects_of(node), *redirects])
        if kind in ("list", "pipeline"):
            return self._chain(node, scope, stdin, redirects)
        stdin, _ = self._redirect([*redirects, *_redirects_of(node)], scope, stdin)
        return self._after_heredoc(redirects, scope, self._compound(node, scope, stdin))

    def _compound(self, node: Node, scope: Scope, stdin: str) -> str:
        if node.type == "variable_assignment":
            return self._assign(node, scope)
        if node.type == "for_statement" and not self._in_loop:
            return self._loop(node, scope)
        if node.type in ("subshell", "function_definition", "command_substitution", "process_substitution"):
            scope = scope.child()
        if node.type == "function_definition":
            scope.set("PWD", UNKNOWN)
        if node.type == "for_statement":
            scope.set(text_of(node.child_by_field_name("variable")), UNKNOWN)
        return "".join([self._run(part, scope, stdin) for part in node.named_children if part.type not in _REDIRECTS])

    def _chain(self, node: Node, scope: Scope, stdin: str, redirects: Sequence[Node]) -> str:
        """The grammar hangs the last command's redirections on the whole chain."""
        links, printed = _links(node), ""
        for link in links:
            own = redirects if link is links[-1] else ()
            if node.type == "pipeline":
                stdin = printed = self._run(link, scope.child(), stdin, own)
            else:
                printed += self._run(link, scope, stdin, own)
        return printed

    def _assign(self, node: Node, scope: Scope) -> str:
        given = node.child_by_field_name("value")
        value = words.value(given, scope, self._substitute) if given else ""
        name = text_of(node.child_by_field_name("name"))
        scope.set(name, scope.get(name) + value if text_of(node).startswith(f"{name}+=") else value)
        return ""

    def _loop(self, node: Node, scope: Scope) -> str:
        values = self._fields(node.children_by_field_name("value"), scope)[:_MOST_LOOP_VALUES] or [UNKNOWN]
        self._in_loop, printed = True, ""
        for value in values:
            # One match of a pattern is not all of them.
            scope.set(text_of(node.child_by_field_name("variable")), value.replace("*", UNKNOWN))
            printed += "".join(self._run(body, scope, UNKNOWN) for body in node.children_by_field_name("body"))
        self._in_loop = False
        return printed

    def _substitute(self, node: Node, scope: Scope) -> str:
        return self._compound(node, scope, UNKNOWN) or UNKNOWN

    def _fields(self, nodes: Sequence[Node], scope: Scope) -> list[str]:
        return [field for node in nodes for field in words.fields(node, scope, self._substitute)]

    def _command(self, node: Node, scope: Scope, stdin: str, outer: Sequence[Node]) -> str:
        for part in node.named_children:
            if part.type in ("variable_assignment", "subshell"):
                self._run(part, scope.child(), stdin)
        name = node.child_by_field_name("name")
        argv = self._fields([*(name.children if name else ()), *node.children_by_field_name("argument")], scope)
        redirects = [*_redirects_of(node), *outer]
        stdin, stragglers = self._redirect(redirects, scope, stdin)
        argv, stdin = unwrapped(argv + stragglers, stdin)
        return self._after_heredoc(redirects, scope, self._execute(argv, scope, stdin) if argv else "")

    def _redirect(self, redirects: Sequence[Node], scope: Scope, stdin: str) -> tuple[str, list[str]]:
        """What the command reads now, and its arguments that come after a redirection."""
        stragglers: list[str] = []
        for node in redirects:
            if node.type == "heredoc_redirect":
                stragglers += self._fields(node.children_by_field_name("argument"), scope)
                stdin, _ = self._redirect(_redirects_of(node), scope, self._heredoc(node, scope))
                continue
            operands = [part for part in node.named_children if part.type != "file_descriptor"]
            target, *rest = [words.value(part, scope, self._substitute) for part in operands] or [UNKNOWN]
            stragglers += rest
            stdin = self._open(node, target, scope) or stdin
        return stdin, stragglers

    def _open(self, redirect: Node, target: str, scope: Scope) -> str | None:
        if redirect.type == "herestring_redirect":
            return target
        operator = next((part.type for part in redirect.children if not part.is_named), "")
        if operator == "<":
            return derived_from(target)
        self._object(hazards.to_writing(scope.path(target), self._project))
        return None

    def _heredoc(self, node: Node, scope: Scope) -> str:
        body = next((part for part in node.children if part.type == "heredoc_body"), None)
        if body is None or re.match(r"\d*<<-?\s*['\"\\]", text_of(node)):
            return text_of(body)
        return words.interpolated(body, scope, self._substitute)

    def _after_heredoc(self, redirects: Sequence[Node], scope: Scope, printed: str) -> str:
        """The rest of a line that opens a here-document lies inside that node."""
        for node in (redirect for redirect in redirects if redirect.type == "heredoc_redirect"):
            following = node.child_by_field_name("right")
            for part in node.named_children:
                if part == following:
                    printed += self._run(part, scope, UNKNOWN)
                elif part.type == "pipeline":
                    printed = self._run(part, scope, printed)
        return printed

    def _execute(self, argv: list[str], scope: Scope, stdin: str) -> str:
        name, arguments = program(argv[0]), argv[1:]
        if name in ("cd", "pushd", "popd", "read", "unset"):
            _change_state(name, arguments, scope)
            return ""
        if (code := code_run_by(name, arguments, stdin)) is not None:
            inner = scope if name == "eval" else scope.child()
            return self.read(code, inner, UNKNOWN if code is stdin else stdin)
        self._object(hazards.to_command(argv, scope, stdin, self._project))
        for inner_argv in hazards.run_by_find(argv):
            self._execute(inner_argv, scope, UNKNOWN)
        return _printed(name, arguments, scope, stdin)

    def _object(self, objection: Answer | None) -> None:
        if objection:
            self.found.append(objection)


def _redirects_of(node: Node) -> list[Node]:
    return [part for part in node.named_children if part.type in _REDIRECTS]


def _links(chain: Node) -> list[Node]:
    """`a && b && c` nests to the left, as deep as it is long."""
    links, kind = [chain], chain.type
    while links and links[-1].type == kind:
        links += reversed([part for part in links.pop().named_children if part.type != "comment"])
    return links[::-1]


def _change_state(name: str, arguments: list[str], scope: Scope) -> None:
    operands = [word for word in arguments if not word.startswith("-")]
    if name in ("read", "unset"):
        for variable in operands:
            scope.set(variable, UNKNOWN)
    elif operands:
        scope.set("PWD", scope.path(operands[0]))
    else:
        scope.set("PWD", scope.get("HOME") if name == "cd" and not arguments else UNKNOWN)


def _printed(name: str, arguments: list[str], scope: Scope, stdin: str) -> str:
    if name in DOWNLOADERS:
        return DOWNLOAD
    if name in ("echo", "printf"):
        return _echoed(arguments)
    if name == "pwd":
        return scope.cwd
    passes_on = name == "tee" or (name == "cat" and arguments in ([], ["-"]))
    return stdin if passes_on else derived_from(stdin, *arguments)


def _echoed(arguments: list[str]) -> str:
    if arguments and (has_letter(arguments[:1], "neE") or arguments[0] in ("%s", "%s\\n")):
        arguments = arguments[1:]
    return " ".join(arguments).replace("\\n", "\n") + "\n"

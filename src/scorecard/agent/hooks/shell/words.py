"""The value of a shell word, as far as its text tells. Characters from a private range stand for the rest."""

import os
import re
from collections.abc import Callable

from tree_sitter import Node

UNKNOWN = "\ue000"
DOWNLOAD = "\ue001"
"""Text that came from the network."""
_QUOTED_STAR = "\ue002"
_LONGEST_VALUE = 4096
_MOST_ALTERNATIVES = 32
_SUBSTITUTIONS = ("command_substitution", "process_substitution")


class Scope:
    """A shell's variables. `PWD` is its folder."""

    def __init__(self, variables: dict[str, str]) -> None:
        self._variables = variables

    @property
    def cwd(self) -> str:
        return self.get("PWD")

    def get(self, name: str) -> str:
        return self._variables.get(name, UNKNOWN)

    def set(self, name: str, value: str) -> None:
        """An empty value is most often a default that a branch or a function replaces."""
        self._variables[name] = value if 0 < len(value) <= _LONGEST_VALUE else derived_from(value)

    def child(self) -> "Scope":
        return Scope(dict(self._variables))

    def path(self, word: str) -> str:
        """Absolute, unless where it starts is unknown."""
        if not word or word.startswith((UNKNOWN, DOWNLOAD)):
            return UNKNOWN + word
        return os.path.normpath(os.path.join(self.cwd, word)).replace("//", "/")


Substitute = Callable[[Node, Scope], str]


def derived_from(*texts: str) -> str:
    """What a program that is not understood makes of these."""
    return DOWNLOAD if any(DOWNLOAD in text for text in texts) else UNKNOWN


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def as_code(value: str) -> str:
    return value.replace(_QUOTED_STAR, "*")


def as_message(value: str) -> str:
    return as_code(value).replace(UNKNOWN, "...").replace(DOWNLOAD, "...")


def fields(node: Node, scope: Scope, substitute: Substitute) -> list[str]:
    """The arguments that one word becomes."""
    word = value(node, scope, substitute)
    if node.type in ("simple_expansion", "expansion", "command_substitution"):
        return word.split()
    braces = re.fullmatch(r"([^{]*)\{([^{}]*,[^{}]*)\}(.*)", word) if node.type == "concatenation" else None
    if braces:
        return [braces[1] + choice + braces[3] for choice in braces[2].split(",")[:_MOST_ALTERNATIVES]]
    return [word]


def value(node: Node, scope: Scope, substitute: Substitute) -> str:
    """`substitute` judges the commands inside the word, and returns what they print."""
    text, kind = text_of(node), node.type
    found = _piece(node, scope, substitute)
    if kind in ("word", "concatenation") and re.match(r"~(?:/|$)", text):
        return scope.get("HOME") + found[1:]
    return f"/home/{found[1:]}" if kind == "word" and re.match(r"~\w", text) else found


def _piece(node: Node, scope: Scope, substitute: Substitute) -> str:
    kind = node.type
    if kind in _SUBSTITUTIONS:
        return substitute(node, scope.child()).rstrip("\n")
    if kind in ("concatenation", "command_name"):
        return "".join([_piece(part, scope, substitute) for part in node.children])
    if kind == "string":
        return _quoted(interpolated(node, scope, substitute)[1:].removesuffix('"'))
    if kind in ("simple_expansion", "expansion"):
        return _expansion(node, scope, substitute)
    if node.named_child_count:
        return derived_from(*[_piece(part, scope, substitute) for part in node.named_children])
    return _literal(kind, text_of(node))


def _literal(kind: str, text: str) -> str:
    if kind == "raw_string":
        return _quoted(text[1:-1])
    if kind == "ansi_c_string":
        return _quoted(text[2:-1].replace("\\n", "\n"))
    return re.sub(r"\\(.)", r"\1", text.replace("\\*", _QUOTED_STAR)) if "\\" in text else text


def _quoted(text: str) -> str:
    return text.replace("*", _QUOTED_STAR)


def interpolated(node: Node, scope: Scope, substitute: Substitute) -> str:
    """A double-quoted string or a here-document. The grammar leaves some of their plain text out of the tree."""
    source, parts, done = node.text or b"", [], 0
    for part in node.named_children:
        if not part.type.endswith("_content"):
            start = part.start_byte - node.start_byte
            parts += [_unescaped(source[done:start]), _piece(part, scope, substitute)]
            done = part.end_byte - node.start_byte
    return "".join([*parts, _unescaped(source[done:])])


def _unescaped(data: bytes) -> str:
    text = data.decode(errors="replace")
    return re.sub(r'\\([$`"\\])', r"\1", text) if "\\" in text else text


def _expansion(node: Node, scope: Scope, substitute: Substitute) -> str:
    """The grammar counts the space before one, in a string, as a part of it."""
    text = text_of(node)
    space = text[: len(text) - len(text.lstrip())]
    inner = [_piece(part, scope, substitute) for part in node.named_children[1:]]
    plain = re.fullmatch(r"\s*\$(?:(\w+)|\{(\w+)(?::?[-?=].*|%/)?\})", text)
    return space + (scope.get(plain[1] or plain[2]) if plain else derived_from(*inner))

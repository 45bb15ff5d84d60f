"""Takes a script's shell line apart. Words keep their quotes, so that the shell still expands them as written."""

import os.path
import re
import shlex
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    |(?P<operator>&&|\|\||;;|[;|&()\n])
    |(?P<word>(?:[<>]&|\\.|'[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|\$\((?:[^()]|\([^()]*\))*\)|[^\s;|&()])+)""",
    re.VERBOSE | re.DOTALL,
)
_ASSIGNMENT = re.compile(r"""["']?\w+=""")
_KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{", "}", "fi", "done", "esac"}
_INSTALLED_SCRIPT = re.compile(r"node_modules/|\b(?:which|bin) ")

# Programs that start the rest of the line. Those that only find or measure it are taken out.
_KEPT_WRAPPERS = {"dotenv", "dotenvx", "env-cmd", "xvfb-run", "timeout"}
COVERAGE_WRAPPERS = {"c8", "nyc", "istanbul"}
_REPORTING = {"report", "check-coverage", "merge", "instrument"}
_FINDERS = {"npx", "pnpx", "bunx", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"}
_WRAPPER_OPTIONS = {"-r", "--reporter", "-i", "--require", "-x", "--exclude", "-n", "--include", "-o", "--src"}


@dataclass(frozen=True)
class Call:
    """One simple command."""

    prefix: Sequence[str]
    """Variables and wrappers."""
    head: Sequence[str]
    """The program, after `node` and its options if it is started that way."""
    args: Sequence[str]
    coverage_args: Sequence[str] = ()
    """What c8 or nyc was told."""

    @property
    def name(self) -> str:
        return program_name(self.head[-1]) if self.head else ""

    def __str__(self) -> str:
        return " ".join([*self.prefix, *self.head, *self.args])

    def values(self, *options: str) -> list[str]:
        return option_values(self.args, *options)

    def without(self, flags: str, valued: str = "") -> "Call":
        """Drops the arguments that match `flags`, and those that match `valued` with the value that follows."""
        kept, words = [], iter(self.args)
        for word in words:
            option, equals, _ = unquote(word).partition("=")
            if valued and re.fullmatch(valued, option):
                if not equals:
                    next(words, None)
            elif not re.fullmatch(flags, option):
                kept.append(word)
        return replace(self, args=kept)

    def adding(self, *args: str, at: int | None = None) -> "Call":
        """By default at the end of the options, where they override earlier ones."""
        if at is None:
            at = self.args.index("--") if "--" in self.args else len(self.args)
        return replace(self, args=[*self.args[:at], *map(shlex.quote, args), *self.args[at:]])

    def setting(self, **variables: str) -> "Call":
        return replace(self, prefix=[*(f"{name}={shlex.quote(v)}" for name, v in variables.items()), *self.prefix])


def unquote(word: str) -> str:
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return word


def program_name(word: str) -> str:
    return re.sub(r"\.[cm]?js$|(?<=.)@.*|\)$", "", os.path.basename(unquote(word)).rpartition(" ")[2])


def option_values(args: Sequence[str], *options: str) -> list[str]:
    words = [part for word in args for part in unquote(word).split("=", 1 if word.startswith("-") else 0)]
    return [value for option, value in pairwise(words) if option in options]


def pieces(line: str, is_program: Callable[[str], bool]) -> Iterator[Call | str]:
    """The calls in a line, and the operators and keywords between them."""
    words: list[str] = []
    for token in _TOKEN.finditer(line + "\n"):
        if token["word"] and (words or token["word"] not in _KEYWORDS):
            words.append(token["word"])
        elif not token["comment"]:
            if words:
                yield " ".join(words) if words[0] in ("for", "case") else _call(words, is_program)
            words = []
            yield token[0]


def _call(words: Sequence[str], is_program: Callable[[str], bool]) -> Call:
    prefix: list[str] = []
    coverage_args: list[str] = []
    while count := _wrapper_length(words, is_program):
        name = program_name(words[0])
        if _ASSIGNMENT.match(words[0]) or name in _KEPT_WRAPPERS:
            prefix += words[:count]
        elif name in COVERAGE_WRAPPERS:
            coverage_args += words[:count]
        elif name in ("env", "cross-env"):
            prefix.append("env")
        words = words[count:]
    length = _head_length(words)
    return Call(prefix, words[:length], words[length:], coverage_args)


def _wrapper_length(words: Sequence[str], is_program: Callable[[str], bool]) -> int:
    """How many words at the start only wrap the command that follows."""
    if not words:
        return 0
    name = program_name(words[0])
    if _ASSIGNMENT.match(words[0]) or name in ("env", "cross-env"):
        return 1
    if name in _KEPT_WRAPPERS | COVERAGE_WRAPPERS:
        known = _first(words, 1, _WRAPPER_OPTIONS, lambda word: is_program(program_name(word)))
        reports = name not in COVERAGE_WRAPPERS or _REPORTING.intersection(words)
        return known or (0 if reports else _first(words, 1, _WRAPPER_OPTIONS, bool))
    if finder := _FINDERS.intersection([name, " ".join(words[:2])]):
        return _first(words, len(finder.pop().split()), {"-p", "--package"}, lambda _: True)
    return 0


def _first(words: Sequence[str], start: int, valued: Collection[str], wanted: Callable[[str], bool]) -> int:
    """The index of the first wanted word that is neither an option nor an option's value, or 0."""
    plain = (n for n in range(start, len(words)) if not words[n].startswith("-") and words[n - 1] not in valued)
    return next((n for n in plain if wanted(words[n])), 0)


def _head_length(words: Sequence[str]) -> int:
    if not words or program_name(words[0]) not in ("node", "tsx", "ts-node", "babel-node") or "--test" in words:
        return 1
    return 1 + _first(
        words, 1, {"-r", "--require", "--import", "--loader"}, lambda w: bool(_INSTALLED_SCRIPT.search(w))
    )

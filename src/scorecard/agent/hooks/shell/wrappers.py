"""Sees through the commands that only run another: `sudo`, `env`, `xargs`, `sh -c` and their like."""

import re
from collections.abc import Sequence

from scorecard.agent.hooks.shell.words import UNKNOWN

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "csh", "tcsh", "pwsh", "powershell"})

# Each, with its options that take a value.
_PREFIXES = {
    "sudo": "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir",
    "doas": "-u -C",
    "env": "-u -C --unset --chdir",
    "timeout": "-s -k --signal --kill-after",
    "nice": "-n --adjustment",
    "ionice": "-c -n -p",
    "stdbuf": "-i -o -e",
    "time": "-f -o",
    "exec": "-a",
    "watch": "-n --interval",
    "xargs": "-I -n -P -L -d -E -s -a --max-args --max-procs --delimiter --arg-file",
    **dict.fromkeys(("command", "builtin", "nohup", "setsid", "busybox", "{"), ""),
}


def program(word: str) -> str:
    return word.rpartition("/")[2].lower().removesuffix(".exe")


def split_options(arguments: Sequence[str], with_value: str = "") -> tuple[list[str], list[str]]:
    """The options before the first operand, with their values; and the rest."""
    at, takers = 0, with_value.split()
    while at < len(arguments) and arguments[at].startswith("-"):
        option = arguments[at]
        if option == "--":
            return list(arguments[:at]), list(arguments[at + 1 :])
        at += 2 if option in takers or (option[1:2] != "-" and _ends_in_taker(option, takers)) else 1
    return list(arguments[:at]), list(arguments[at:])


def _ends_in_taker(cluster: str, takers: Sequence[str]) -> bool:
    """`-Eu root`, but not `-uroot`."""
    return [f"-{letter}" in takers for letter in cluster[1:]] == [*[False] * (len(cluster) - 2), True]


def has_letter(options: Sequence[str], letters: str) -> bool:
    """Whether a cluster of short options, such as `-rf`, has one of these."""
    return any(word[:1] == "-" and word[1:].isalnum() and not set(word).isdisjoint(letters) for word in options)


def unwrapped(words: list[str], stdin: str) -> tuple[list[str], str]:
    """The command that is run in the end, and what it reads."""
    while words and (name := program(words[0])) in _PREFIXES:
        options, rest = split_options(words[1:], _PREFIXES[name])
        if name == "xargs":
            words, stdin = _with_items(rest, options, stdin), UNKNOWN
        else:
            words = _after_prefix(name, options, rest)
    return words, stdin


def _after_prefix(name: str, options: list[str], rest: list[str]) -> list[str]:
    if name == "command" and has_letter(options, "vV"):
        return []
    if name == "timeout":
        return rest[1:]
    if name == "watch" or (name == "env" and "-S" in options):
        return ["sh", "-c", " ".join(rest)]
    rest = _without_assignments(rest)
    return ["sh"] if not rest and name in ("sudo", "doas") and has_letter(options, "si") else rest


def _without_assignments(words: list[str]) -> list[str]:
    return next((words[at:] for at, word in enumerate(words) if not re.match(r"\w+=", word)), [])


def _with_items(command: list[str], options: list[str], stdin: str) -> list[str]:
    joined = " ".join(options)
    if mark := re.search(r"(?:^| )-I ?(\S+)", joined):
        return [word.replace(mark[1], stdin.strip()) for word in command]
    return [*(command or ["echo"]), *stdin.split()]


def code_run_by(name: str, arguments: list[str], stdin: str) -> str | None:
    """The shell code that a command runs. For a script file this is its name, which is judged as a command."""
    if name in SHELLS:
        return _code_of_shell(arguments, stdin)
    if name in ("eval", "iex", "invoke-expression"):
        return " ".join(arguments) or stdin
    if name in ("source", ".", "trap"):
        return _script(arguments, stdin)
    if name in ("su", "runuser", "flock"):
        after = [arguments[at + 1] for at, word in enumerate(arguments[:-1]) if word in ("-c", "-lc", "--command")]
        return after[0] if after else stdin if name == "su" else None
    return None


def _code_of_shell(arguments: list[str], stdin: str) -> str | None:
    options, rest = split_options(arguments, "-o -O --rcfile --init-file")
    if has_letter(options, "cC"):
        return rest[0] if rest else None
    if has_letter(options, "n") or "--version" in options:
        return None
    return stdin if has_letter(options, "s") else _script(rest, stdin)


def _script(operands: list[str], stdin: str) -> str:
    return stdin if not operands or operands[0] in ("-", "/dev/stdin", "/dev/fd/0") else operands[0]

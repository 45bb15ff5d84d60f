"""What makes one command, with its wrappers and quotes gone, destructive."""

import os
import re
from collections.abc import Iterator

from scorecard.agent.hooks import protected
from scorecard.agent.hooks.project import is_inside
from scorecard.agent.hooks.protocol import Answer, ask, block
from scorecard.agent.hooks.shell import REMOVERS
from scorecard.agent.hooks.shell.git import objection_to_git
from scorecard.agent.hooks.shell.words import DOWNLOAD, UNKNOWN, Scope, as_message
from scorecard.agent.hooks.shell.wrappers import has_letter, program, split_options, unwrapped

_SYSTEM = {
    "": "bin boot dev etc home lib lib32 lib64 media mnt opt private proc root run sbin snap srv sys usr var "
    "applications library system users volumes windows",
    "/usr": "bin include lib lib64 libexec local sbin share",
    "/usr/local": "bin lib",
    "/var": "lib",
    "/private": "etc var",
    "/system": "library",
    "/windows": "system32",
}
_IN_HOME = (".ssh", ".gnupg", ".config", "documents", "desktop", "library")
_FORMATTERS = ("mkfs", "mke2fs", "mkswap", "mkdosfs", "newfs", "wipefs", "blkdiscard", "shred")
_HARMLESS_DEVICES = (
    "null", "zero", "full", "random", "urandom", "std", "fd", "shm", "mqueue", "tcp", "udp",
    "tty", "pts", "console", "serial", "cu.", "kmsg", "log", UNKNOWN,
)  # fmt: skip
_INTERPRETERS = ("python", "perl", "ruby", "node", "php")
_FIND_FILTERS = r"-(?:i?name|i?path|i?regex|i?wholename|[acm](?:time|min)|newer\w*|size|empty|user|group|perm|xtype)"


def to_command(argv: list[str], scope: Scope, stdin: str, project: str) -> Answer | None:
    name, arguments = program(argv[0]), argv[1:]
    if _runs_a_download(argv, stdin):
        return block("blocked a download that is piped into a shell. Save it to a file, read it, then run that.")
    if name == "git":
        return objection_to_git(arguments, project)
    if name in ("sc", "scorecard"):
        return _to_sc(arguments)
    found = [
        *(_to_formatting(scope.path(word)) for word in _formatted(name, arguments)),
        *(_to_removing(scope.path(word), recursive, project) for word, recursive in _removed(name, arguments)),
        *(to_writing(path, project) for path in _written(name, arguments, scope)),
    ]
    return max(filter(None, found), key=lambda objection: objection.code, default=None)


def to_writing(path: str, project: str) -> Answer | None:
    """Test set-ups make certificates and keys with ordinary commands, so only replacing one is stopped."""
    if path.endswith(protected.KEY_ENDINGS) and not os.path.exists(path):
        path = os.path.dirname(path)
    return _to_formatting(path) or protected.objection_to_write(as_message(path), project)


def _runs_a_download(argv: list[str], stdin: str) -> bool:
    """A path to a program may well hold a version number that was downloaded."""
    if DOWNLOAD in argv[0] and "/" not in argv[0]:
        return True
    return DOWNLOAD in stdin and program(argv[0]).rstrip("0123456789.") in _INTERPRETERS and argv[1:2] in ([], ["-"])


def _to_sc(arguments: list[str]) -> Answer | None:
    if "--help" in arguments or "--dry-run" in arguments:
        return None
    if arguments[:1] == ["baseline"] and "--prune" not in arguments:
        return ask("`sc baseline` accepts today's findings, the agent's own among them. Allow it?")
    if arguments[:1] == ["hook"] or (arguments[:1] == ["setup"] and "--remove" in arguments):
        return ask(f"`sc {arguments[0]}` changes how the agent's work is judged. Allow it?")
    return None


def _operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if not word.startswith("-")]


def _formatted(name: str, arguments: list[str]) -> list[str]:
    return _operands(arguments) if name.startswith(_FORMATTERS) else []


def _to_formatting(path: str) -> Answer | None:
    if path.startswith("/dev/") and not path[5:].startswith(_HARMLESS_DEVICES):
        return block(f"blocked a write to the device {_shown(path)}, which would destroy what it holds.")
    return None


def _removed(name: str, arguments: list[str]) -> list[tuple[str, bool]]:
    """Each path, and whether all that is under it goes too."""
    if name == "find":
        deletes = "-delete" in arguments and not _is_filtered(arguments)
        return [(word, True) for word in _find_roots(arguments)] if deletes else []
    if name == "mv":
        return [(word, False) for word in _operands(arguments)[:-1]]
    return [(word, _is_recursive(arguments)) for word in _operands(arguments)] if name in REMOVERS else []


def _is_recursive(arguments: list[str]) -> bool:
    options = [word for word in arguments if word.lower() != "-force"]
    return has_letter(options, "rR") or any(len(word) > 2 and "--recursive".startswith(word) for word in options)


def _to_removing(path: str, recursive: bool, project: str) -> Answer | None:
    folder = re.sub(r"(?:/\.?\*+)+$", "", path) or "/"
    if recursive and _is_vital(folder):
        return block(f"blocked the recursive removal of {_shown(path)}. Name only what is to go.")
    if any(is_inside(path, f"{project}/{name}") for name in (".git", ".sc")) and not path.endswith(".lock"):
        return block(f"blocked the removal of {_shown(path)}, which git or sc keeps its state in.")
    return protected.question_about(as_message(path))


def _is_vital(folder: str) -> bool:
    home, (parent, _, name) = os.path.expanduser("~"), folder.lower().rpartition("/")
    if is_inside(home, folder) or (parent == home.lower() and name in _IN_HOME):
        return True
    return parent in ("/home", "/users") or (folder.startswith("/") and name in _SYSTEM.get(parent, "").split())


def _find_roots(arguments: list[str]) -> list[str]:
    words = [word for word in arguments if word not in ("-H", "-L", "-P")]
    first_test = next((at for at, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words))
    return words[:first_test] or ["."]


def _is_filtered(arguments: list[str]) -> bool:
    return any(re.fullmatch(_FIND_FILTERS, word) for word in arguments)


def run_by_find(argv: list[str]) -> Iterator[list[str]]:
    if program(argv[0]) != "find":
        return
    found = [UNKNOWN] if _is_filtered(argv) else _find_roots(argv[1:])
    for start in (at + 1 for at, word in enumerate(argv) if word in ("-exec", "-execdir")):
        end = next((at for at in range(start, len(argv)) if argv[at] in (";", "+")), len(argv))
        yield from _for_each(argv[start:end], found)


def _for_each(command: list[str], items: list[str]) -> Iterator[list[str]]:
    commands = (unwrapped([word.replace("{}", item) for word in command], UNKNOWN)[0] for item in items)
    return filter(None, commands)


def _written(name: str, arguments: list[str], scope: Scope) -> list[str]:
    if name in ("cp", "mv", "ln", "install"):
        return _copied_to(_operands(arguments), scope) if "-t" not in arguments else []
    if name == "dd":
        return [scope.path(word[3:]) for word in arguments if word.startswith("of=")]
    if name in ("sed", "perl"):
        return list(map(scope.path, _edited_in_place(arguments)))
    return list(map(scope.path, _operands(arguments))) if name in ("tee", "truncate", "sponge") else []


def _edited_in_place(arguments: list[str]) -> list[str]:
    if not any(re.match(r"-[a-zA-Z0]{0,3}i|--in-place", word) for word in arguments):
        return []
    options, rest = split_options([word for word in arguments if word], "-e -f --expression")
    return _operands(rest if has_letter(options, "ef") or "--expression" in options else rest[1:])


def _copied_to(operands: list[str], scope: Scope) -> list[str]:
    """Builds copy and link into folders of installed packages, and set-ups make a first `.env` from the sample."""
    if len(operands) < 2:
        return []
    target = scope.path(operands[-1])
    if not set(target.split("/")).isdisjoint(protected.INSTALLED):
        return []
    if os.path.isdir(target):
        return [f"{target}/{os.path.basename(source)}" for source in operands[:-1]]
    return [] if protected.is_env_file(os.path.basename(target)) and not os.path.exists(target) else [target]


def _shown(path: str) -> str:
    return protected.shown(as_message(path))

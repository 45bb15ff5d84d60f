"""Bytes to text, and numbers to words, the same way everywhere."""

import re
import unicodedata
from collections.abc import Sequence

import webencodings


def decode(data: bytes) -> str:
    """UTF-8 unless a byte-order mark says otherwise. Stray bytes become U+FFFD."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def valid_unicode(name: str) -> str:
    """For a file name, whose bytes need not be UTF-8."""
    return name if name.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", name)


def composed(name: str) -> str:
    """An accent has two spellings, and macOS may give a file's name the one that nobody types."""
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def split_lines(data: bytes) -> list[str]:
    """Lines as git and the parsers count them: `str.splitlines` would also split at a form feed."""
    return decode(data).replace("\r\n", "\n").split("\n")


def normalised(data: bytes) -> str:
    """With LF line ends. A lone CR ends a line only in a file with no other line ends: git does not count it."""
    text = decode(data)
    return text.replace("\r\n" if "\n" in text else "\r", "\n")


def digest(source: bytes) -> str:
    """Tells one version of a file from another."""
    from hashlib import sha256

    return sha256(source).hexdigest()[:16]


def percent(share: float | None) -> str:
    """Never 0% or 100% by rounding alone."""
    if share is None:
        return "--"
    return f"{share:.0%}" if share in (0, 1) else f"{min(99, max(1, round(share * 100)))}%"


def line_ranges(lines: Sequence[int], most: int = 8) -> str:
    """`3-5, 9` for the lines 3, 4, 5 and 9."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    shown = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs[:most])
    return shown if len(runs) <= most else f"{shown} and {sum(line >= runs[most][0] for line in lines)} more"


def version_in(text: str) -> str:
    found = re.search(r"\d+(?:\.\d+)+", text)
    return found[0] if found else ""


def without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)


def without_log_commands(text: str) -> str:
    """CI runners obey `::` at the start of a line of their log, and `##[` anywhere in it."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", text).replace("##[", "## [")


def printable(text: str) -> str:
    """One line with no terminal escape, control character or direction override in it."""
    if text.isprintable():
        return text
    plain = without_colour(text)
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in plain)

"""Bytes to text, the same way everywhere."""

import webencodings


def decode(data: bytes) -> str:
    """UTF-8 unless a byte-order mark says otherwise. Stray bytes become U+FFFD."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def split_lines(data: bytes) -> list[str]:
    """Lines as git and the parsers count them: `str.splitlines` would also split at a form feed."""
    return decode(data).replace("\r\n", "\n").split("\n")

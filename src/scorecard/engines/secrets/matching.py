"""Find the credentials in a piece of text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from scorecard.engines.secrets import pem
from scorecard.engines.secrets.catalog import FORMATS, URLSAFE, Format
from scorecard.engines.secrets.passwords import is_stand_in
from scorecard.engines.secrets.placeholders import is_placeholder, is_tutorial_jwt, looks_generated

ALLOW = "sc:allow"
LONGEST = 32 * 1024
"""No credential is read past this many characters."""

_ESCAPE = r"(?:\\[nrt]|%[0-9A-F]{2}|\\u00[0-9a-fA-F]{2}|\[[0-9;]*m)\Z"
_BLOB = "[A-Za-z0-9+/]{24}"
_KEY_OPENING = "|".join(form.opening for form in FORMATS if form.kind.endswith("private_key"))


class Match:
    """A credential. `spans` are where its characters are: one span, or one for each line of a private key."""

    __slots__ = ("allowed", "kind", "label", "line", "spans", "start", "value")

    def __init__(self, form: Format, text: str, start: int, spans: list[tuple[int, int]]) -> None:
        self.kind = form.kind
        self.label = form.label
        self.start = start
        self.spans = spans
        self.value = "".join(text[begin:end] for begin, end in spans)
        self.line = 0
        self.allowed = False


def find(text: str) -> list[Match]:
    """The credentials in `text` that no `sc:allow` waives, in order."""
    lowered = text.lower()
    present = [f for f in FORMATS if any(start in (lowered if f.any_case else text) for start in f.starts)]
    return [match for match in matches(text, present) if not match.allowed]


def matches(text: str, formats: Iterable[Format]) -> list[Match]:
    """Every credential of these formats, waived or not, in order."""
    found = sorted((match for form in formats for match in _of_format(text, form)), key=lambda m: m.spans[0][0])
    any_waiver = ALLOW in text
    newline = "\n" if "\n" in text else "\r"
    distinct: list[Match] = []
    line, counted_to, covered_to = 1, 0, 0
    for match in found:
        if match.spans[0][0] < covered_to:
            continue
        line += text.count(newline, counted_to, match.start)
        counted_to, covered_to = match.start, match.spans[-1][1]
        match.line = line
        match.allowed = any_waiver and _is_waived(text, match)
        distinct.append(match)
    return distinct


@cache
def _compiled(form: Format) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(form.opening, re.ASCII), re.compile(form.rest, re.ASCII)


def _of_format(text: str, form: Format) -> Iterator[Match]:
    opening, rest = _compiled(form)
    read = _READERS.get(form.kind, _token)
    position = 0
    while opened := opening.search(text, position):
        start, position = opened.span()
        if not form.any_case and _is_inside_word(text, start):
            continue
        if shape := rest.match(text, position, start + LONGEST):
            position = shape.end()
            if spans := read(text, start, shape):
                yield Match(form, text, start, spans)
        elif form.kind == "jwt":
            # A later start in the same header would read the same text again, and fail in the same place.
            header = re.compile(f"{URLSAFE}*").match(text, position)
            position = header.end() if header else position


def _is_inside_word(text: str, at: int) -> bool:
    before = text[max(at - 12, 0) : at]
    joined = text[at].isalnum() and before[-1:].isascii() and before[-1:].isalnum()
    return joined and not re.search(_ESCAPE, before)


def _token(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    end = shape.end()
    runs_on = end < start + LONGEST and re.match(r"[A-Za-z0-9]", text[end : end + 1])
    if runs_on or is_placeholder(shape[shape.re.groups]):
        return []
    if shape.re.groups:
        return [shape.span(1)]
    return [] if _is_inside_base64(text, start, end) else [(start, end)]


def _is_inside_base64(text: str, start: int, end: int) -> bool:
    """Hashes and embedded images spell short prefixes by chance."""
    if not text[start:end].isalnum():
        return False
    before, after = text[max(start - 24, 0) : start], text[end : end + 24]
    return any(re.fullmatch(_BLOB, side) and looks_generated(side) for side in (before, after))


def _aws_access_key(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    """A presigned URL is made to be handed out, and names its key by design."""
    presigned = re.search(r"(?:X-Amz-Credential|(?:[?&;]|u0026)AWSAccessKeyId)=\Z", text[max(start - 24, 0) : start])
    return [] if presigned else _token(text, start, shape)


def _telegram_token(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    bot = re.search(r"(?<!\d)\d{8,10}\Z", text[max(start - 11, 0) : start])
    return [(start - len(bot[0]), shape.end())] if bot and _token(text, start, shape) else []


def _jwt(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    signed, _, signature = text[start : shape.end()].rpartition(".")
    return [] if is_placeholder(signature) or is_tutorial_jwt(signed, signature) else [(start, shape.end())]


def _url_password(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    after = text[shape.end(1) + 1 : shape.end(1) + 256]
    host = re.split(r"[^\w.-]", after, maxsplit=1)[0].rstrip(".")
    user = text[shape.start() : shape.start(1) - 1]
    return [] if is_stand_in(user, shape[1], host) else [shape.span(1)]


def _key_limit(text: str, start: int, shape: re.Match[str]) -> int:
    """A key ends where the next one starts, so that no text is read for many keys."""
    later = (opened.start() for opened in re.compile(_KEY_OPENING).finditer(text, shape.end(), start + LONGEST))
    return next((at for at in later if not _is_inside_word(text, at)), start + LONGEST)


def _private_key(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    lines = pem.key_lines(text, shape.end(), _key_limit(text, start, shape))
    key = "".join(text[begin:end] for begin, end in lines)
    if len(key) < pem.SHORTEST_KEY:
        return []
    # One real line is enough, since keys hold runs of zeros and may spell a word by chance.
    return [] if all(is_placeholder(text[begin:end]) for begin, end in lines if end - begin > 16) else lines


def _encoded_private_key(text: str, start: int, shape: re.Match[str]) -> list[tuple[int, int]]:
    """A whole PEM file in Base64, as Kubernetes secrets and kubeconfigs hold it."""
    from binascii import a2b_base64

    lines = pem.key_lines(text, start, _key_limit(text, start, shape))
    digits = re.sub(r"[=\\]", "", "".join(text[begin:end] for begin, end in lines))
    decoded = a2b_base64(digits[: len(digits) // 4 * 4]).decode("latin-1")
    return lines if matches(decoded, [form for form in FORMATS if form.kind == "private_key"]) else []


_READERS = {
    "encoded_private_key": _encoded_private_key,
    "aws_access_key": _aws_access_key,
    "private_key": _private_key,
    "url_password": _url_password,
    "jwt": _jwt,
    "telegram_token": _telegram_token,
}


def _is_waived(text: str, match: Match) -> bool:
    """A private key may carry the waiver on any of its lines, down to its footer."""
    end = match.spans[-1][1]
    if match.kind == "private_key":
        end = max(end, text.find("-----END", end, end + 80))
    before = text[max(match.start - LONGEST, 0) : match.start].rpartition("\n")[2].rpartition("\r")[2]
    after = text[end : end + LONGEST].partition("\n")[0].partition("\r")[0]
    return ALLOW in before + text[match.start : end] + after

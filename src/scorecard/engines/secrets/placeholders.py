"""Tell a credential from a stand-in for one."""

import re

_WORDS = "example|sample|dummy|placeholder|redacted|changeme|replace|insert|invalid|deadbeef|notareal|xxxxx"
_SHORT_WORDS = "your|fake|test|mock|here|token|secret"  # Short enough to turn up by chance, unless set apart.
_DOCUMENTED = (
    # The signatures of the tokens shown by jwt.io and RFC 7515.
    "SflKxwRJSMeKKF2QT4", "TJVA95OrM7E2cBab30", "KMUFsIDTnFmyG3nMiG", "dozjgNryP4J3jVmNHl", "dBjftJeZ4CVP-mB92K",
    # The keys shown by the manuals of Stripe, GitHub and the Azure storage emulator.
    "4eC39HqLyjWDarjt", "BQokikJOvBiI2HlW", "16C7e42F292c6912", "1B4a2e77838347a7", "Eby8vdM02xNOcqFl",
)  # fmt: skip

_TEMPLATE = r"^[$%#@:][A-Za-z_(]\w*\)?s?$|\$\(|%\(|\{.*\}|^\{|\$\{|^\[.*\]$|^\(.*\)$|^&lt;|\*\*|\.\.\.|…|^__.*__$"
_STAND_IN_PASSWORD = (
    r"(?i)pass(?:w|$|[\W_])|p[a@4]ssw|pwd|secret|token|api.?key|^(?:my|your|some|the)[\W_]|^(?:your|foo|bar|baz|test)"
    rf"|^(?:x+|y+|pw|hunter2|s3cr[e3]t|user(?:name)?)$|{_WORDS}"
)
_STAND_IN_HOST = (
    r"(?i)[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|(?:.*\.)?(?:localhost|local|test|invalid|example)"
    r"|(?:.*[.-])?(?:example|(?:my|your|some)?-?(?:host|domain|server|proxy|site|company)|foo|bar|test)\.[a-z.]{2,6}"
)


def is_placeholder(body: str) -> bool:
    """Whether the part of a token after its prefix was typed by a person, or copied from a manual."""
    if any(known in body for known in _DOCUMENTED):
        return True
    if re.search(rf"{_WORDS}|(?:^|[_-])(?:{_SHORT_WORDS})[_-]|^[a-z]+(?:[_-][a-z]+)+$", _lower_words(body)):
        return True
    return _surprises(body[-200:].lower()) < min(0.45 * len(body), 20)


def is_stand_in_password(password: str, host: str) -> bool:
    """A generated password counts on any host; one that a person chose counts only on a host that could be real."""
    if re.search(_TEMPLATE, password):
        return True
    if looks_generated(password):
        return False
    return len(password) < 4 or bool(re.search(_STAND_IN_PASSWORD, password) or re.fullmatch(_STAND_IN_HOST, host))


def looks_generated(value: str) -> bool:
    """Words change between letters, digits and case now and then; generated strings do so all the time."""
    pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", value)
    return len(value) >= 10 and len(pieces) >= 4 and sum(map(len, pieces)) < 4.5 * len(pieces) and not _typed(value)


def _typed(value: str) -> bool:
    return is_placeholder(value) or bool(re.search(r"(?i)p[a@4][s$5]{2}w|s[e3]cr[e3]t", value))


def _lower_words(body: str) -> str:
    """Lowers `WORD` and `Word` but not `wOrD`, which is how chance would spell it."""
    return re.sub(r"[A-Z]{4,}|[A-Z][a-z]{3,}", lambda word: word[0].lower(), body)


def _surprises(text: str) -> int:
    """How many characters neither repeat nor count on from what came before, as in `aaa`, `a1b2c3` or `abcabc`."""
    codes = [0, 0, *map(ord, text)]
    return sum(
        code - codes[at] not in (0, 1) and code - codes[at + 1] not in (0, 1) and not _seen_before(text, at)
        for at, code in enumerate(codes[2:])
    )


def _seen_before(text: str, at: int) -> bool:
    return at > 2 and text[at - 2 : at + 1] in text[:at]

"""Tell a credential from a stand-in for one."""

import re

_WORDS = "example|sample|dummy|placeholder|redacted|changeme|replace|insert|invalid|deadbeef|notareal|xxxxxx"
_SHORT_WORDS = "your|fake|test|mock|here|token|secret"  # Short enough to turn up by chance, unless set apart.
_DOCUMENTED = (
    # The signatures of the tokens shown by jwt.io and RFC 7515.
    "SflKxwRJSMeKKF2QT4", "TJVA95OrM7E2cBab30", "KMUFsIDTnFmyG3nMiG", "dozjgNryP4J3jVmNHl", "dBjftJeZ4CVP-mB92K",
    # The keys shown by the manuals of Stripe, GitHub and the Azure storage emulator.
    "4eC39HqLyjWDarjt", "BQokikJOvBiI2HlW", "16C7e42F292c6912", "1B4a2e77838347a7", "Eby8vdM02xNOcqFl",
)  # fmt: skip
_TUTORIAL_KEYS = (b"secret", b"your-256-bit-secret", b"a-string-secret-at-least-256-bits-long", b"shhhhh")
_IDENTIFIER = r"[a-z]+(?:[_-][a-z]+)+|[A-Z]+(?:[_-][A-Z]+)+|(?>(?:[A-Z][a-z])?[A-Z_/-]?[a-z]{2,}){4,}"


def is_placeholder(body: str) -> bool:
    """Whether the part of a token after its prefix was typed by a person, or copied from a manual."""
    if any(known in body for known in _DOCUMENTED) or len(set(body)) < 6 or re.fullmatch(_IDENTIFIER, body):
        return True
    if re.search(rf"{_WORDS}|(?:^|[_-])(?:{_SHORT_WORDS})[_-]", _lower_words(body)):
        return True
    return _surprises(body[-200:].lower()) < min(0.45 * len(body), 20)


def is_tutorial_jwt(signed: str, signature: str) -> bool:
    """Whether a token is signed with one of the keys that the manuals of JWT libraries use."""
    import base64
    import hmac

    algorithm = {43: "sha256", 64: "sha384", 86: "sha512"}.get(len(signature))
    return algorithm is not None and any(
        base64.urlsafe_b64encode(hmac.digest(key, signed.encode(), algorithm)).rstrip(b"=").decode() == signature
        for key in _TUTORIAL_KEYS
    )


def looks_generated(value: str) -> bool:
    """Words change between letters, digits and case now and then; generated strings do so all the time."""
    pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", value)
    length = sum(map(len, pieces))
    return length >= 10 and len(pieces) >= 4 and length < 4 * len(pieces) and not is_placeholder(value)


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

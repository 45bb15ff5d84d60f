"""Judge the password in a URL, which has no shape to go by."""

import re

from scorecard.engines.secrets.placeholders import looks_generated

_TEMPLATE = (
    r"^[$%#@:][A-Za-z_]\w*[%@]?$|^%\d?\$?[sv]|[$%]\(|\$\{|\{\{|\{[\w .:()\[\]]*\}|^\$env:"
    r"|^\[.*\]$|^\(.*\)$|^&lt;|^<.*>$|\*\*\*|\.\.\.|\.[*+]|…|^__.*__$"
)
_PORT = r"\d{1,5}[?#,;|)\]]"
_PASSWORD_WORD = r"p[a@4][s$5]{2}(?:w[o0]?r?d)?|w0rd|s[e3]{1,2}[ck]r[e3i]t"
_STAND_IN_PASSWORD = (
    rf"(?is)(?:{_PASSWORD_WORD}|pwd?|token|api|key|my|the|some|a(?=[\W_])|user(?:name)?|db|database|app|access|here"
    r"|super|top|very|strong|secure|new|old|wrong|bad|foo|bar|baz|qux|test|fake|hunter2|tiger|abc(?:def?|d)?|xyz|x+|y+"
    r"|oauth|basic|1(?:23?4?5?6?7?8?9?0?)?|2|[\W_])++"
    r"|.*(?:your|example|sample|dummy|placeholder|redacted|change.?(?:me|it|this)|replace).*|[a-z_-]*password"
)
_STAND_IN_USER = r"(?i)(?:my|your|some|test)?[_-]?(?:user(?:_?name|id)?\d?|login)|foo|test|scott|john(?:\.?doe)?"
_STAND_IN_HOST = (
    r"(?i)[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|(?:.*\.)?(?:localhost|local|test|invalid|example|tld)"
    r"|(?:.*[.-])?(?:example|(?:my|your|some)?-?(?:host|domain|server|proxy|site|company)|foo|bar|test)"
    r"\.[a-z]{2,3}(?:\.[a-z]{2})?"
)


def is_stand_in(user: str, written: str, host: str) -> bool:
    """A generated password counts anywhere; one that a person chose counts on a host that could be real."""
    password = re.sub(r"%([0-9A-Fa-f]{2})", lambda code: chr(int(code[1], 16)), written)
    if _is_no_password(written, host) or re.search(_TEMPLATE, password):
        return True
    if looks_generated(password) and not re.search(f"(?i){_PASSWORD_WORD}", password):
        return False
    if re.fullmatch(_STAND_IN_HOST, host) or re.fullmatch(_STAND_IN_PASSWORD, password):
        return True
    return len(password) < 4 or bool(re.fullmatch(_STAND_IN_USER, user) and re.match(f"(?i){_PASSWORD_WORD}", password))


def _is_no_password(written: str, host: str) -> bool:
    """A port and an address in the query, or an image's tag and digest, also read as `a:b@c`."""
    return bool(re.match(_PORT, written)) or host in ("sha256", "sha512")

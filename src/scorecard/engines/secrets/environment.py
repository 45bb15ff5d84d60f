"""The credentials in an environment."""

import re
from collections.abc import Iterator, Mapping

_SECRET_NAME = re.compile(
    r"SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|(?:TOKEN|APIKEY)S?(?![A-Z])|_PWD$"
    r"|(?<![A-Z])(?:KEY|PASS|PAT|AUTH|DSN|COOKIE|WEBHOOK)(?![A-Z])"
)
_SETTING_NAME = re.compile(
    r"^GIT_CONFIG_KEY_|PUBLIC_KEY|_(?:FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|HOST|TYPE|MODE|METHOD|HELPER|PROVIDER)$"
)
_TRIVIAL = re.compile(
    r"(?is).{0,5}|\d{1,7}|(?:dis|en)abled|default|required|optional|undefined|password|secret|changeme|postgres|testing"
)
_PATH = re.compile(r"(?:~|\.{1,2})/.*|[A-Za-z]:\\.*|/[a-z._][a-z0-9._-]*(?:/.*)?|/(?:Users|Library|Volumes)/.*")


def secret_values(env: Mapping[str, str]) -> Iterator[str]:
    """The values of secret-named variables, line by line, less the flags and paths that such names also hold."""
    for name, value in env.items():
        if _SECRET_NAME.search(name.upper()) and not _SETTING_NAME.search(name.upper()):
            lines = (line.strip() for line in value.splitlines() if not line.startswith("-----"))
            yield from (line for line in lines if not _TRIVIAL.fullmatch(line) and not _PATH.fullmatch(line))

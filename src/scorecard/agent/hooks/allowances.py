"""The credentials that an agent may write after all. Loaded only once one has been found."""

import os
from contextlib import suppress

from scorecard.agent.hooks.project import project_root
from scorecard.agent.hooks.settings import settings_for
from scorecard.engines.secrets import Match, find
from scorecard.errors import ScorecardError
from scorecard.text import decode
from scorecard.workspace.files import path_filter

_MOST_BYTES = 16 << 20


def not_allowed(found: list[Match], file: str) -> list[Match]:
    """Without those that the file already holds, and none where the settings allow them."""
    if _may_hold_secrets(file):
        return []
    old = _secrets_in(file)
    return [match for match in found if match.value not in old]


def _secrets_in(file: str) -> set[str]:
    if os.path.isfile(file):
        with suppress(OSError), open(file, "rb") as stream:
            return {match.value for match in find(decode(stream.read(_MOST_BYTES)))}
    return set()


def _may_hold_secrets(file: str) -> bool:
    with suppress(ScorecardError, OSError, ValueError):  # Settings that cannot be read allow nothing.
        real = os.path.realpath(file)
        root = project_root(os.path.dirname(real))
        config, name = settings_for(root, os.path.relpath(real, root))
        return path_filter(config.secrets.allow_paths)(name)
    return False

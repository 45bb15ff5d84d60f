"""Any ecosystem: runs only what `[commands]` names, and scores every language."""

from scorecard.languages import EXTENSIONS
from scorecard.pack import Nothing, Pack, Plan, Project


def _unset(_: Project) -> Plan:
    return Nothing("no command is set under [commands]")


PACK = Pack("command", languages=tuple(EXTENSIONS), catch_all=True, compile=_unset, tests=_unset, lint=_unset)

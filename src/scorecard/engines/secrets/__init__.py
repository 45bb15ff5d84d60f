"""Find credentials, and keep them out of everything that leaves the process.

`find` runs on every edit that an agent makes, so it and the modules under it import only `re`.
The other names load on first use.
"""

from scorecard.engines.secrets.matching import Match, find

TYPE_CHECKING = False  # Importing `typing` would cost more than the rest of `find`.
if TYPE_CHECKING:
    from scorecard.engines.secrets.masking import Masker
    from scorecard.engines.secrets.scanning import Scan, scan
else:
    from scorecard.lazy import on_first_use

    __getattr__ = on_first_use(__name__, Masker="masking", Scan="scanning", scan="scanning")

__all__ = ["Masker", "Match", "Scan", "find", "scan"]

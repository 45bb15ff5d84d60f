"""Scorecard: one verdict on a repository."""

import os
import sys

__version__ = "0.1.0"


def use_utf8() -> None:
    """Starts the program again in UTF-8 mode if the locale has another encoding, which would garble file names."""
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])

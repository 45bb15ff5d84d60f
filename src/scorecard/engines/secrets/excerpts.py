"""Source text that is safe to show."""

import os
from collections.abc import Sequence
from pathlib import Path

from scorecard.engines.secrets.masking import Masker
from scorecard.engines.secrets.scanning import scan
from scorecard.text import split_lines


def masked_lines(root: Path, files: Sequence[str]) -> dict[str, list[str]]:
    """Whole files are masked before any part is cut out, since a key can span lines."""
    masker = Masker(scan(root, files).values, os.environ)
    texts = masker.deep(["\n".join(split_lines((root / file).read_bytes())) for file in files])
    return {file: text.split("\n") for file, text in zip(files, texts, strict=True)}

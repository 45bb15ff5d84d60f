"""Source text that is safe to show."""

import os
from collections.abc import Sequence
from pathlib import Path

from scorecard.engines.secrets.masking import Masker
from scorecard.engines.secrets.scanning import scan
from scorecard.text import normalised


def masked_lines(root: Path, files: Sequence[str], with_secrets: Sequence[str] = ()) -> dict[str, list[str]]:
    """Whole files are masked before any part is cut out, since a key can span lines.

    What `with_secrets` hold is masked too.
    """
    masker = Masker(scan(root, list({*files, *with_secrets})).values, os.environ)
    texts = masker.deep([normalised((root / file).read_bytes()) for file in files])
    return {file: text.split("\n") for file, text in zip(files, texts, strict=True)}

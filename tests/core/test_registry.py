import pkgutil
import re
from pathlib import Path

import scorecard_packs


def test_everything_that_a_pack_defers_can_be_loaded():
    declarations = "".join(file.read_text() for file in Path(scorecard_packs.__file__).parent.glob("*/__init__.py"))
    names = re.findall(r'deferred\("([^"]+)"\)', declarations)
    assert names and all(callable(pkgutil.resolve_name(name)) for name in names)

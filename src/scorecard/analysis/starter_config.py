"""Writes a project's first `analyzer.toml`."""

import re
from pathlib import Path

import tomlkit

from scorecard import bundled, registry
from scorecard.analysis.projects import list_projects
from scorecard.config import FILE_NAME, load_config, read_table
from scorecard.editing import rewritten
from scorecard.errors import ScorecardError
from scorecard.store import write_atomically
from scorecard.text import decode
from scorecard.workspace.files import existing_folder

_HEADER = "# Settings for sc. To change one, remove the # before it."
_PACK_EXAMPLE = re.compile(r" Example:\n# pack = .*")


def write_config(folder: Path, pack: str | None = None) -> str:
    """Says what it did. In a file that exists it only ever sets `pack`, and only if one is given."""
    path = existing_folder(folder) / FILE_NAME
    if pack is not None:
        pack = ",".join(named.name for named in registry.named_packs(pack, registry.installed_packs(folder)))
    if not path.exists():
        return _create(path, pack)
    if pack in (read_table(path).get("pack"), None):
        return f"{FILE_NAME} is there already, and was left as it is."
    write_atomically(path, _with_pack(path.read_bytes(), pack or ""))
    return f'Set pack = "{pack}" in {FILE_NAME}.'


def _create(path: Path, pack: str | None) -> str:
    text = f"{_HEADER}\n" + decode(bundled.read(f"{FILE_NAME}.example")).partition("\n")[2]
    try:
        name = pack or _detected(path.parent)
    except ScorecardError as error:
        outcome = f"Wrote {FILE_NAME}. Set `pack` in it, because {error}"
    else:
        setting = tomlkit.dumps({"pack": name}).strip()
        text = _PACK_EXAMPLE.sub(lambda _: f"\n{setting}" if pack else f" Detected here:\n# {setting}", text, count=1)
        outcome = f"Wrote {FILE_NAME} for the {name} pack. Next, run `sc analyze`."
    write_atomically(path, text.encode())
    return outcome


def _detected(folder: Path) -> str:
    return ",".join(dict.fromkeys(project.pack for project in list_projects(folder, load_config(folder))))


def _with_pack(data: bytes, pack: str) -> bytes:
    def edit(text: str) -> str:
        document = tomlkit.parse(text)
        document["pack"] = pack
        return tomlkit.dumps(document)

    try:
        return rewritten(data, edit)
    except ScorecardError as error:
        raise ScorecardError(f"{FILE_NAME} was left as it is: {error}") from error

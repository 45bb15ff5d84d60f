from contextlib import closing

from scorecard.run.kept import KeptFolders
from scorecard.store import Store


def run(root, scratch):
    root.mkdir(exist_ok=True)
    return closing(KeptFolders(Store(root), scratch))


def test_a_folder_lasts_until_its_key_changes(tmp_path):
    root = tmp_path / "project"
    with run(root, tmp_path) as kept:
        first = kept.folder("cmake", "a")
        (first / "object").touch()
    with run(root, tmp_path) as kept:
        assert (kept.folder("cmake", "a") / "object").exists()
    with run(root, tmp_path) as kept:
        assert not any(kept.folder("cmake", "b").iterdir())
    assert not first.exists()


def test_a_concurrent_run_gets_a_folder_of_its_own(tmp_path):
    root = tmp_path / "project"
    with run(root, tmp_path) as one, run(root, tmp_path) as other:
        held = one.folder("cmake", "a")
        assert held.is_relative_to(root / ".sc")
        assert other.folder("cmake", "b").parent == other.folder("temporary", None).parent == tmp_path
        assert other.folder("cmake", "b") == other.folder("cmake", "b") and held.is_dir()

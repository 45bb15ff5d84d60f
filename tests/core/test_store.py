import pytest

from scorecard.store import Store, write_atomically


def test_state_round_trips_and_hides_from_git(tree):
    store = Store(tree.commit().path)
    store.save("deep/numbers.json", [1, 2])
    assert (store.load("deep/numbers.json", list[int]), tree.git("status", "--porcelain")) == ([1, 2], "")


@pytest.mark.parametrize("damage", [b"\x00{broken", b'{"schema": 1}', b"\xff\xfe", b""])
def test_a_damaged_file_counts_as_absent(tree, damage):
    assert Store(tree.write({".sc/last-scorecard.json": damage}).path).last_scorecard() is None


def test_a_link_in_the_state_folder_is_not_written_through(tree, tmp_path):
    (tmp_path / "precious").write_text("mine")
    (tree.path / ".sc").mkdir()
    (tree.path / ".sc/state.json").symlink_to(tmp_path / "precious")
    Store(tree.path).remember("state.json", 1)
    assert (tmp_path / "precious").read_text() == "mine"


def test_an_atomic_write_keeps_links_and_permissions(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "real").read_bytes(), (tmp_path / "real").stat().st_mode & 0o777) == (b"new", 0o600)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]

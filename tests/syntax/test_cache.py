"""The cache of syntax facts saves time, and can change nothing else."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorecard.store import Store
from scorecard.syntax import cache, crew, parse_files
from support import py_function, token

FILES = {f"m{n}.py": py_function("f", 2) for n in range(8)}


@pytest.fixture
def parse(tree, monkeypatch):
    """Gives the facts, and the paths that had to be parsed for them."""
    tree.write(FILES)
    parsed, real = [], crew.parse_in_workers

    def spy(*args):
        for path, answer in real(*args):
            parsed.append(path)
            yield path, answer

    def run(want=(), root=tree.path):
        parsed.clear()
        return parse_files(root, list(FILES), want, cache=Store(root)), sorted(parsed)

    monkeypatch.setattr(crew, "parse_in_workers", spy)
    return run


def stored(root):
    return [file for file in (root / ".sc/facts").iterdir() if file.name != "seal"]


def test_only_changed_content_is_parsed_again_whatever_its_size_and_time(tree, parse):
    first, _ = parse()
    assert parse() == (first, [])
    before = (tree.path / "m3.py").stat()
    tree.write({"m3.py": FILES["m3.py"].replace("def f", "def g"), "m4.py": FILES["m4.py"]})
    os.utime(tree.path / "m3.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    facts, parsed = parse()
    assert (facts[3].functions[0].symbol, parsed) == ("g", ["m3.py"])


def test_other_extractors_or_another_release_share_nothing(parse, monkeypatch):
    parse()
    assert parse({"names"})[1] == list(FILES) and parse()[1] == []
    assert any(name.startswith("tree_sitter_language_pack-") for name in cache._parser_releases())
    monkeypatch.setattr(cache, "_code_version", lambda: b"next")
    assert parse()[1] == list(FILES)


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:99], lambda d: d[:-1] + bytes([d[-1] ^ 1]), bytes.upper]
)
def test_damage_changes_no_result(tree, parse, damage):
    first, _ = parse()
    (file,) = stored(tree.path)
    file.write_bytes(damage(file.read_bytes()))
    facts, parsed = parse()
    assert facts == first and parsed and parse() == (first, [])


def test_a_forged_cache_from_another_checkout_is_not_believed(tree, parse, tmp_path, monkeypatch):
    honest, _ = parse()
    forgery = tmp_path / "forgery"
    shutil.copytree(tree.path, forgery, ignore=shutil.ignore_patterns(".sc"))
    with monkeypatch.context() as patch:
        nothing = b"\x82\xa4path\xa0\xa8language\xa0"
        patch.setattr(crew, "parse_in_workers", lambda files, *_: ((path, nothing) for path, _ in files))
        parse(root=forgery)
    assert parse(root=forgery)[0] != honest
    (own,) = stored(tree.path)
    shutil.copy(stored(forgery)[0], own)
    assert parse() == (honest, list(FILES))
    shutil.copytree(forgery, tmp_path / "clone")
    assert parse(root=tmp_path / "clone") == (honest, list(FILES))


def test_a_cache_that_cannot_be_written_or_leads_elsewhere_is_done_without(tree, parse, tmp_path):
    (tree.path / ".sc").write_text("a file")
    first, _ = parse()
    (tree.path / ".sc").unlink()
    (tmp_path / "elsewhere").mkdir()
    (tree.path / ".sc").symlink_to(tmp_path / "elsewhere")
    assert parse() == (first, list(FILES)) and not any((tmp_path / "elsewhere").iterdir())


def test_it_stays_within_its_size(tree, parse, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 6000)
    for want in ("names", "comments", "imports", "hints"):
        parse({want})
    assert 0 < sum(file.stat().st_size for file in stored(tree.path)) <= 6000
    assert 0 < len(parse({"hints"})[1]) < len(FILES)


def test_it_holds_no_text_of_the_sources(tree, parse):
    tree.write({"m0.py": f"# {token()}\nkey = '{token()}'\n"})
    assert token() in parse({"comments", "names"})[0][0].names
    assert all(token()[:12].encode() not in file.read_bytes() for file in stored(tree.path))


def test_concurrent_runs_agree_and_git_sees_nothing(tree):
    tree.commit(FILES)
    with ThreadPoolExecutor(3) as pool:
        outputs = {run.out for run in pool.map(lambda _: tree.sc("complexity"), range(4))}
    assert len(outputs) == 1 and stored(tree.path) and tree.git("status", "--porcelain") == ""

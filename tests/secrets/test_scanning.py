import codecs

import pytest

from scorecard.engines.secrets import scan, scanning
from support import REPOSITORY, token

TEXT = f"café\nkey = {token()}\n"


def scanned(tree, files):
    return scan(tree.write(files).path, list(files))


def places(result):
    return [(f.rule, f.file, f.span and f.span.start_line) for f in result.findings]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(scanning, "BLOCK", 1 << 16)
    return 1 << 16


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("latin-1"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        ("x = '\0' " + "# comment " * 20 + TEXT).encode(),
    ],
    ids=["utf-8", "bom", "latin-1", "utf-16", "utf-16-be", "stray-nul"],
)
def test_the_encoding_changes_nothing(tree, data):
    result = scanned(tree, {"a é.txt": data})
    assert (places(result), result.values) == ([("secrets.github_token", "a é.txt", 2)], {token()})
    assert token() not in repr(result.findings)


def test_binary_and_empty_files_are_skipped(tree):
    assert places(scanned(tree, {"a.png": b"\x89PNG\0\0\0\r" + TEXT.encode(), "empty": ""})) == []


def test_a_waived_value_is_kept_for_masking(tree):
    result = scanned(tree, {"a": f"{token()} # sc:allow"})
    assert (result.findings, result.values) == ([], {token()})


@pytest.mark.parametrize("encoding, width", [("utf-8", 1), ("utf-16", 2)])
def test_a_token_near_the_edge_of_a_block_is_found_once(tree, small_blocks, encoding, width):
    for shift in (-60, -41, -20, -2, -1, 0, 1, 30):
        lines = 2 * small_blocks // width + shift
        result = scanned(tree, {"a": ("\n" * lines + token() + "\n" * 99).encode(encoding)})
        assert (places(result), result.values) == ([("secrets.github_token", "a", lines + 1)], {token()})


def test_a_file_over_the_limit_is_partial(tree, small_blocks, monkeypatch):
    monkeypatch.setattr(scanning, "MAX_BYTES", 2 * small_blocks)
    full = TEXT.encode().ljust(2 * small_blocks)
    result = scanned(tree, {"fits": full, "over": full + b" ", "binary": bytes(3 * small_blocks)})
    assert places(result) == [
        ("secrets.github_token", "fits", 2),
        ("secrets.github_token", "over", 2),
        ("secrets.partial", "over", None),
    ]


def test_a_flood_of_credentials_is_partial(tree, monkeypatch):
    monkeypatch.setattr(scanning, "MAX_MATCHES", 2)
    assert [f.rule for f in scanned(tree, {"a": TEXT * 5}).findings][1:] == ["secrets.github_token", "secrets.partial"]


def test_an_unreadable_file_is_a_finding_and_a_deleted_one_is_not(tree):
    tree.write({"folder/a": ""})
    assert places(scan(tree.path, ["folder", "gone"])) == [("secrets.unreadable", "folder", None)]


def test_the_engine_and_its_tests_hold_no_credential():
    files = [*REPOSITORY.glob("src/scorecard/engines/secrets/*.py"), *REPOSITORY.glob("tests/secrets/*.py")]
    assert files and places(scan(REPOSITORY, [str(file.relative_to(REPOSITORY)) for file in files])) == []

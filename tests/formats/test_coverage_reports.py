import gzip
import json

import pytest

from scorecard.errors import ReportError
from scorecard.formats import source
from scorecard.formats.coverage import read_coverage, read_crap4j
from scorecard.languages import language_of
from support import FIXTURES

RECORDED = sorted(
    file
    for file in (FIXTURES / "coverage").glob("*/*")
    if file.is_file() and not language_of(file.name) and file.stem != "crap4j"
)


def read(folder, content, reader=read_coverage):
    (folder / "report").write_bytes(content if isinstance(content, bytes) else content.encode())
    return reader(folder / "report")


def plain(records):
    return [(r.path, dict(r.lines), list(r.blocks), [(f.line, f.hit, f.name) for f in r.functions]) for r in records]


@pytest.mark.parametrize("report", RECORDED, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_how_a_report_was_saved_changes_nothing_but_cutting_it_off_is_an_error(tmp_path, report):
    text, expected = report.read_text(), plain(read_coverage(report))
    saved = [text.encode("utf-8-sig"), text.encode("utf-16"), text.replace("\n", "\r\n"), gzip.compress(text.encode())]
    saved += [text.replace("\n", "\r")]
    assert [plain(read(tmp_path, content)) for content in saved] == [expected] * len(saved)
    for content in (text.rstrip()[:-2], gzip.compress(text.encode())[:-20]):
        with pytest.raises(ReportError, match="cut off"):
            read(tmp_path, content)


def test_lcov_dialects(tmp_path):
    text = (
        "# note\nTN:\nSF:a.cpp\nVER:1\nFNL:0,3,6\nFNA:0,2,pick<int, int>\n"
        "FN:8,9,run\nFN:12,run\nFNDA:0,run\nFNDA:1,run\n"
        f"DA:3,1e+06,abc\nDA:3,0\nDA:4,-1\nDA:5,{2**64}\nDA:6,0\nBRDA:4,e0,a, b,-\nBRDA:6,0,0,1\nend_of_record\nEOF"
    )
    functions = [(3, True, "pick<int, int>"), (8, False, "run"), (12, True, "run")]
    assert plain(read(tmp_path, text)) == [("a.cpp", {3: True, 4: False, 5: True, 6: True}, [], functions)]


def test_gcov_prints_one_document_a_line(tmp_path):
    (first,) = read_coverage(FIXTURES / "coverage/c/gcov.json")
    records = read(tmp_path, (FIXTURES / "coverage/c/gcov.json").read_text() * 3)
    assert plain(records) == plain([first] * 3) and first.roots == ("/ci/c",)


def test_opencover_resolves_file_ids_in_each_module(tmp_path):
    modules = "".join(
        f'<Module><Files><File uid="1" fullPath="{name}.cs"/></Files><Classes><Class><Methods><Method>'
        f'<Name>System.Void A::{name}(B::C)</Name><FileRef uid="1"/>'
        f'<SequencePoints><SequencePoint vc="{count}" sl="4"/>'
        '<SequencePoint vc="1" sl="16707566" fileid="1"/>'
        "</SequencePoints></Method></Methods></Class></Classes></Module>"
        for name, count in (("a", 2), ("b", 0))
    )
    text = f'<CoverageSession><Modules><Module skippedDueTo="Filter"/>{modules}</Modules></CoverageSession>'
    assert plain(read(tmp_path, text)) == [
        ("a.cs", {4: True}, [], [(4, True, "a")]),
        ("b.cs", {4: False}, [], [(4, False, "b")]),
    ]


def test_clover_conditions_and_a_declared_encoding(tmp_path):
    text = (
        '<?xml version="1.0" encoding="ISO-8859-1"?><coverage><project><file name="x" path="\u00e9.java">'
        '<line num="2" type="cond" truecount="0" falsecount="3"/></file></project></coverage>'
    )
    assert plain(read(tmp_path, text.encode("latin-1"))) == [("\u00e9.java", {2: True}, [], [])]


@pytest.mark.parametrize(
    ("report", "functions"),
    [
        ({"RSpec": {"coverage": {"a.rb": [1, None, 0]}}}, []),
        (
            {"S": {"coverage": {"a.rb": {"lines": [1, None, 0], "methods": {"[A, :f, 1, 2, 4, 5]": 0}}}}},
            [(1, False, "f")],
        ),
        ({"meta": {}, "coverage": {"a.rb": {"lines": [1, "ignored", 0]}}}, []),
    ],
)
def test_simplecov_dialects(tmp_path, report, functions):
    assert plain(read(tmp_path, json.dumps(report))) == [("a.rb", {1: True, 3: False}, [], functions)]


def test_istanbul_inside_jests_own_json(tmp_path):
    entries = json.loads((FIXTURES / "coverage/javascript/nyc.json").read_text())
    wrapped = {"coverageMap": {path: {"data": entry} for path, entry in entries.items()}}
    assert plain(read(tmp_path, json.dumps(wrapped))) == plain(read(tmp_path, json.dumps(entries)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "empty"),
        ("hello", "not LCOV"),
        ("SQLite format 3\0", "coverage json"),
        ("<html></html>", "root <html>"),
        ("<crap_result/>", "sc check"),
        ('{"total": {"lines": {}}}', "summary"),
        ('{"name": "x"}', "JSON is not"),
        ("TN:\nDA:1,1\n", "no SF"),
        ("SF:a\nDA:1,1\nSF:b\nend_of_record\n", "no end_of_record"),
        ("SF:a\nDA:99999999999,1\nend_of_record\n", "damaged"),
        ('<!DOCTYPE coverage [<!ENTITY a "b">]><coverage>&a;</coverage>', "entities"),
        ("<coverage><class><line hits='1'/></class></coverage>", "<line> has no number"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(ReportError, match=cause):
        read(tmp_path, content)


def test_size_limit_folders_and_absent_files(tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError):
        read_coverage(tmp_path / "absent")
    with pytest.raises(ReportError, match="directory"):
        read_coverage(tmp_path)
    monkeypatch.setattr(source, "LIMIT", 1000)
    for content in (b"TN:\n" * 500, gzip.compress(b"TN:\n" * 500)):
        with pytest.raises(ReportError, match="1 GiB"):
            read(tmp_path, content)


@pytest.mark.parametrize("numbers", ["", "<complexity>1</complexity><coverage>nan</coverage><crap>1</crap>"])
def test_crap4j_needs_its_numbers(tmp_path, numbers):
    text = f"<crap_result><method><className>A</className><methodName>f</methodName>{numbers}</method></crap_result>"
    with pytest.raises(ReportError):
        read(tmp_path, text, read_crap4j)

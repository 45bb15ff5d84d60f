"""Recognises generated and minified files."""

import re

_HEADER_BYTES = 8192
_LONG_LINE = 500
_MINIFIABLE = ("javascript", "typescript", "tsx")

# The comments before the first line of code. A docstring counts; so do the few lines that must come first.
_HEADER = re.compile(
    rb"""(?: \s+ | (?://|\#).* | /\*(?s:.*?)(?:\*/|\Z) | <!--(?s:.*?)(?:-->|\Z) | \"\"\"(?s:.*?)(?:\"\"\"|\Z)
           | <\?php | (?i:<!doctype[^>]*>) | ["']use\ strict["'];? | package\ [\w.]+;? )*+""",
    re.VERBOSE,
)
# A file says what it is at the start of a sentence; prose about other files mentions it in the middle of one.
_SENTENCE = rb"(?:^[^\w\n\"'`@<]*|^\"\"\"|^<!--\s*|^<\?php\W*|[.!:]\ +|\ -+\ )"
_BY_MACHINE = rb"(?:auto-?\ ?|automatically\ |machine[-\ ])"
_DECLARED = re.compile(
    _SENTENCE
    + rb"""(?: @generated\b | <auto-?generated | automatically\ generated\ by\ rust-bindgen
             | (?=[A-Z])(?i: code\ generated\ .*do\ not\ edit
                 | this\ (?:(?:source\ )?(?:file|code|module|header|class)\ )(?:is|was|has\ been)\ %(machine)b?generated
                   (?!\ (?:once|initially|originally))
                 | this\ is\ an?\ %(machine)b?generated\ (?:source\ )?file
                 | %(machine)bgenerated(?:\ (?:by|from|with|using)\b|(?:\ file|\ code)?\ *(?:[-.,:!*]|$))
                 | generated\ (?:file|code)\ *(?:[-.,:!*]|$)
                 | generated\ (?:by\ (?:cython|the\ protocol\ buffer|the\ grpc)|from\ .*\ by\ antlr)
                 | a\ bison\ parser,\ made\ by | a\ lexical\ scanner\ generated\ by ))"""
    % {b"machine": _BY_MACHINE},
    re.VERBOSE | re.MULTILINE,
)
_ORIGIN = re.compile(rb"(?i)generated\ (?:automatically\ )?(?:by|from|with|using|file|code)\b|auto-?generated")
_HANDS_OFF = re.compile(
    rb"(?:%b|,\ )(?i:(?:please\ )?(?:do\ not|don't)\ (?:edit|modify))" % _SENTENCE
    + rb"(?i:\ (?:this\ file|it|manually|by\ hand|directly))*\ *(?:[-.,!*]|$)",
    re.VERBOSE | re.MULTILINE,
)
_QUOTATION = re.compile(rb'(?<!")"[^"\n]+"(?!")|`[^`\n]+`')
_STRING = re.compile(rb""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_CODE = re.compile(rb"\)\{|=>[^ ]|;[a-z}]")


def is_machine_made(path: str, language: str, source: bytes) -> bool:
    if language in _MINIFIABLE and (path.lower().endswith((".min.js", ".min.mjs", ".min.cjs")) or is_minified(source)):
        return True
    match = _HEADER.match(source[:_HEADER_BYTES])
    header = _QUOTATION.sub(b"", match[0]) if match else b""
    if b"generated" not in header.lower() and b"Bison" not in header:
        return False
    return bool(_DECLARED.search(header) or (_ORIGIN.search(header) and _HANDS_OFF.search(header)))


def is_minified(source: bytes) -> bool:
    """Mostly long lines of code without spaces. A long string or table in a hand-written file is not that."""
    long_lines = [line for line in source.split(b"\n") if len(line) > _LONG_LINE]
    size = sum(map(len, long_lines))
    if size * 2 <= len(source):
        return False
    return sum(len(_CODE.findall(_STRING.sub(b"", line))) for line in long_lines) * _LONG_LINE > size

"""Which formats occur in some bytes, in one pass that does not hold the GIL."""

from functools import cache

import re2

from scorecard.engines.secrets.catalog import FORMATS, Format


@cache
def _automaton() -> re2.Set:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = 32 << 20
    automaton = re2.Set.SearchSet(options)
    for form in FORMATS:
        automaton.Add((form.opening + form.rest).encode())
    automaton.Compile()
    return automaton


def formats_in(data: bytes) -> list[Format]:
    return [FORMATS[index] for index in sorted(_automaton().Match(data) or ())]

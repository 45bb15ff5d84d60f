"""A static site. It has no tools to run: the html, links and a11y engines check it, and CRAP scores its scripts."""

from scorecard.pack import Nothing, Pack

PACK = Pack(
    "web",
    languages=("javascript", "html"),
    fallback=2,
    hints=("*.[hH][tT][mM][lL]", "*.[hH][tT][mM]"),
    compile=lambda _: Nothing("a static site has no build"),
    tests=lambda _: Nothing("a static site has no test suite"),
    lint=lambda _: Nothing("a static site has no linter"),
    enforces=("html",),
)

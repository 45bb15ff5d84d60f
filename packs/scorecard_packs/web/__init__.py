"""A static site. It has no tools to run: the html, links and a11y engines check it, and CRAP scores its scripts."""

from scorecard.pack import Pack

PACK = Pack(
    "web",
    languages=("javascript", "html"),
    fallback=2,
    hints=("*.[hH][tT][mM][lL]", "*.[hH][tT][mM]"),
    enforces=("html",),
)

"""What one parse of one source file yields.

Lines start at 1. Columns start at 0 and are counted as the language's own coverage tools count them:
UTF-16 units in JavaScript and TypeScript, UTF-8 bytes elsewhere.
"""

from msgspec import Struct

from scorecard.markup import Markup

Position = tuple[int, int]
"""(line, column)"""


class Function(Struct, frozen=True, kw_only=True):
    """One row: a function with a body."""

    symbol: str
    start_line: int
    end_line: int
    decisions: tuple[tuple[int, str], ...]
    """(line, what it is) for each thing that adds 1 to the complexity."""
    start: Position
    """The first token, decorators and attributes included."""
    body_start: Position
    end: Position
    """Just past the last token."""
    parent: int | None = None
    """The enclosing row's index in `FileFacts.functions`."""
    statements: tuple[Position, ...] = ()
    """Where the row's own executable statements start. An expression body is one statement."""
    digest: str = ""
    """A hash of the row's text, blind to its place and indentation, so that a moved row is recognised."""
    public: bool = True
    test: bool = False
    """Test code inside a shipped file, such as Rust's `#[cfg(test)]`."""
    ignored: bool = False
    """Has a `sc:ignore` comment."""
    conditional: bool = False
    """Compiled only under some condition: `cfg`, a Go build constraint, `#if`."""

    @property
    def cc(self) -> int:
        return 1 + len(self.decisions)


class Module(Struct, frozen=True):
    """A Rust `mod x;`, whose code is in another file."""

    path: str
    """`x`, or `outer/x` inside an inline module, or the file that `#[path]` names."""
    test: bool
    conditional: bool


class Comment(Struct, frozen=True):
    line: int
    text: str
    """With its markers. A block comment is one, at its first line."""


class Import(Struct, frozen=True):
    line: int
    module: str
    """As written, without quotes. Ruby's `require_relative` and PHP's `__DIR__` give a path that starts with a dot.
    Rust and PHP give one whole path for each name used, also where code spells out a path without a `use`."""
    names: tuple[str, ...] = ()
    """What is taken from the module, where that may be a module too; or `*`."""
    optional: bool = False
    """The code allows for its absence, or reaches it only on some platforms."""
    typing_only: bool = False
    inline: bool = False
    """A path in the middle of the code, rather than a statement."""


class Routine(Struct, frozen=True, kw_only=True):
    """A test, or a named function that a test might call."""

    name: str
    line: int
    is_test: bool
    inline: bool
    """Test code inside a shipped file."""
    words: tuple[str, ...]
    """Those of its code, without its name."""
    checks: tuple[Comment, ...]
    """Its assertions."""
    may_fail: bool
    """It has some other deliberate way to fail, such as a `throw`."""
    skips: tuple[Comment, ...]
    focus: tuple[Comment, ...]
    """Marks such as `.only`, which skip the other tests."""


class Hint(Struct, frozen=True):
    """Needless work in a loop."""

    kind: str
    line: int
    row: int | None
    """The index in `FileFacts.functions`."""
    subject: str
    """What is searched or copied."""


class Edit(Struct, frozen=True):
    """A small change that a test should notice."""

    row: int
    """The index in `FileFacts.functions`."""
    line: int
    column: int
    before: str
    """The whole lines that it touches."""
    after: str
    """As many lines."""
    description: str


class References(Struct, frozen=True, kw_only=True):
    """Names are joined by spaces where there are many, which takes a tenth of the memory of a set."""

    offers: tuple[str, ...] = ()
    """What other files can use without importing this one. `Type.member` where the type is declared elsewhere."""
    declares: tuple[str, ...] = ()
    """Its types, nested ones included."""
    outside: str = ""
    """The names in the code outside functions."""
    by_row: tuple[str, ...] = ()
    """The names that each of `FileFacts.functions` uses."""


class FileFacts(Struct, frozen=True, kw_only=True):
    path: str
    language: str
    loc: int = 0
    digest: str = ""
    """A hash of the text, blind to its encoding and line ends."""
    functions: tuple[Function, ...] = ()
    """In source order, so a row comes after the rows that enclose it."""
    approximate: bool = False
    """The grammar met something that it could not parse."""
    machine_made: bool = False
    """Minified, or has a generated-code header. Not parsed."""
    test: bool = False
    """The whole file is test code, though its name does not say so."""
    skipped: str | None = None
    """Why the file could not be parsed."""
    modules: tuple[Module, ...] = ()

    # Each field below is empty unless the caller wants it; see `scorecard.syntax.extractors`.
    comments: tuple[Comment, ...] = ()
    annotations: tuple[Comment, ...] = ()
    routines: tuple[Routine, ...] = ()
    hints: tuple[Hint, ...] = ()
    mutations: tuple[Edit, ...] = ()
    names: frozenset[str] = frozenset()
    imports: tuple[Import, ...] = ()
    references: References = References()
    markup: Markup | None = None
    namespaces: tuple[str, ...] = ()
    """Its package or namespace; TypeScript's `declare module` names; Rust's modules and aliases."""

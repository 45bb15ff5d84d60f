"""Loops that do needless work: joins by nested loops, and copies of a value that does not change."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from tree_sitter import Node

from scorecard.facts import Hint
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.extractors import hints_idioms as idioms
from scorecard.syntax.extractors.hints_flow import Sides, assignments, comparisons, derived, tokens
from scorecard.syntax.extractors.hints_loops import Loop, names, read_callback, read_loop
from scorecard.syntax.nodes import line, text

_POSITION = re.compile(r"\$?(?:[ijk]\d?|\w*(?:idx|[iI]ndex)\w*)")
_CHANGING_CALL = re.compile(
    rf"({idioms.PATH})\s*(?:\.|->)\s*(?i:append|push|add|insert|extend|put|set|update|remove|delete|pop|clear|shift|unshift"
    r"|splice|sort|merge|emplace|erase|next|advance|write|truncate|swap)\w*[!(]"
)
_READS = r"(?i:clone|copy|deep|dup|to_?|as_?|is_?|has|get|len|size|count|contains|iter\(|keys|values|items|equals)"
_SHALLOW = re.compile(r"(?:copy)?\.(?:copy|dup)\b")
_LEAVES = re.compile(r"(?:return|throw|raise|break)\b")
_BLOCKS = ("block", "statement_block", "compound_statement", "statements", "statement_list", "then", "body_statement")


class _Context:
    """A loop, and what happens in it."""

    def __init__(self, loop: Loop, inner: Sequence[Loop], file: Parsed) -> None:
        self.loop, self.inner, self._file = loop, inner, file
        self.whole = loop.body if loop.node.type in idioms.CLAUSES else loop.node

    @cached_property
    def assigned(self) -> list[Sides]:
        return list(assignments(self.whole, self._file.source))

    @cached_property
    def changed(self) -> set[str]:
        """The variables that may be something else in the next round."""
        targets = [left for left, _ in self.assigned] + _CHANGING_CALL.findall(text(self.whole))
        items = (item for loop in (self.loop, *self.inner) for item in loop.items)
        return {*items, *(name for target in targets for name in names(target))}

    @cached_property
    def items(self) -> set[str]:
        """A loop that names no item, such as `while`, has what it assigns."""
        fetched = (name for left, right in self.assigned if "(" in right for name in names(left))
        return derived(self.loop.items or set(fetched), self.assigned)


def _hints(matches: Sequence[Match], file: Parsed) -> tuple[Hint, ...]:
    hints: dict[tuple[str, int], Hint] = {}
    loops = _loops(matches, file)
    for index, loop in enumerate(loops):
        outer = _Context(loop, list(_inside(loop, loops, index + 1)), file)
        for hint in (*_joins(outer, file), *_copies(outer, file)):
            hints.setdefault((hint.kind, hint.line), hint)
    return tuple(hints.values())


def _loops(matches: Sequence[Match], file: Parsed) -> list[Loop]:
    table = idioms.IDIOMS[file.language]
    found = (
        read_loop(node, row, file.source)
        if node.type in table.loops
        else read_callback(node, row, file.source, table.stream)
        for node, row in matches
    )
    return sorted(filter(None, found), key=lambda loop: (loop.body.start_byte, -loop.body.end_byte))


def _inside(outer: Loop, loops: Sequence[Loop], first: int) -> Iterator[Loop]:
    for loop in (loops[index] for index in range(first, len(loops))):
        if loop.body.start_byte >= outer.body.end_byte:
            return
        if not _in_clause(outer, loop.node):
            yield loop


def _in_clause(loop: Loop, node: Node) -> bool:
    """What a comprehension walks is worked out once."""
    return loop.node.type in idioms.CLAUSES and loop.node.start_byte <= node.start_byte < loop.node.end_byte


def _joins(outer: _Context, file: Parsed) -> Iterator[Hint]:
    for loop in (each for each in outer.inner if each.collection or each.counts):
        collection = _joined(outer, _Context(loop, (), file), file)
        if collection and not _is_deferred(loop.node, outer, file):
            yield Hint("nested_loop", line(loop.node), outer.loop.row, " ".join(collection.split()))


def _joined(outer: _Context, inner: _Context, file: Parsed) -> str | None:
    """The collection that the inner loop searches for something of the outer loop's."""
    for sides in comparisons(inner.loop.body, file.source, file.language):
        theirs = outer.items - inner.items
        for mine, other in (sides, sides[::-1]):
            if _is_only_of(mine, inner.items, theirs) and _is_only_of(other, theirs, inner.items):
                collection = _indexed(inner, mine) if inner.loop.counts else inner.loop.collection
                if collection and outer.changed.isdisjoint(names(collection)):
                    return collection
    return None


def _is_only_of(operand: str, wanted: Set[str], unwanted: Set[str]) -> bool:
    used = names(operand)
    return not wanted.isdisjoint(used) and unwanted.isdisjoint(used) and not _POSITION.fullmatch(operand)


def _indexed(inner: _Context, operand: str) -> str | None:
    """None where neighbouring cells are read too, as in an edit distance: a map would not help."""
    (index,) = inner.loop.items
    if re.search(rf"\b{index}\s*[-+]\s*\w|[-+]\s*\$?{index}\s*[\])]", text(inner.loop.body)):
        return None
    item = re.compile(rf"({idioms.PATH}?)(?:\[|\.(?:get|at)\(|\()\s*\$?{index}\s*[\])]")
    code = [operand, *(right for left, right in inner.assigned if not set(names(left)).isdisjoint(names(operand)))]
    return next((match[1] for match in map(item.search, code) if match), None)


def _copies(outer: _Context, file: Parsed) -> Iterator[Hint]:
    body = outer.loop.body
    if not idioms.COPY_WORD.search(file.source, body.start_byte, body.end_byte):
        return
    for match, token in tokens(body, idioms.COPY):
        before = file.source[max(0, token.start_byte - 200) : token.start_byte].decode(errors="ignore")
        copied = match if match["path"] else idioms.RECEIVER.search(before)
        if not copied or _is_filled_in(match[0], outer) or _is_shared(copied["path"], file):
            continue
        if _is_constant(copied["path"], outer, file) and _repeats(token, outer, file):
            yield Hint("clone_in_loop", line(token), outer.loop.row, " ".join(copied["path"].split()))


def _is_constant(path: str, outer: _Context, file: Parsed) -> bool:
    """Not if the loop assigns it, lends it out or calls a method that may change it."""
    used = names(path)
    if not used or used[0] in outer.changed or "(" in path:
        return False
    name = re.escape(path)
    may_change = rf"&\s*mut\s+{name}\b|(?<![\w.]){name}\s*(?:\.|->)\s*(?!{_READS})\w+[(!]"
    if used[0].startswith("self"):
        may_change += r"|\b(?:self|this)(?:\.|->)(?!" + _READS + r")\w+\("
    elif not re.search(rf"\b{re.escape(used[0])}\b".encode(), file.source[: outer.whole.start_byte]):
        return False  # It is declared in the loop, in a way that is not recognised.
    return not re.search(may_change, text(outer.whole))


def _is_shared(path: str, file: Parsed) -> bool:
    """Whether the file declares it as a handle, whose clone copies nothing."""
    name = re.split(r"\W+", path.strip())[-1]
    return file.language == "rust" and bool(re.search(idioms.RUST_HANDLE.replace("NAME", name).encode(), file.source))


def _is_filled_in(copy: str, outer: _Context) -> bool:
    """A shallow copy that is then changed is how a template is used."""
    if not _SHALLOW.match(copy):
        return False
    targets = (re.escape(left.split()[-1]) for left, right in outer.assigned if left and copy in right)
    changed = [left for left, _ in outer.assigned] + [f"{name}." for name in _CHANGING_CALL.findall(text(outer.whole))]
    return any(re.match(rf"{target}[\[.]", place) for target in targets for place in changed)


def _repeats(token: Node, outer: _Context, file: Parsed) -> bool:
    """Not on the way out of the loop, which is taken once."""
    loop, node = outer.loop, token
    while node.parent and node != loop.body:
        if loop.node != loop.body and _ends_by_leaving(node.parent):
            return False
        node = node.parent
    return not (_in_clause(loop, token) or _is_deferred(token, outer, file))


def _is_deferred(node: Node, outer: _Context, file: Parsed) -> bool:
    """In a function that the loop only hands over, such as an event's handler."""
    callbacks = idioms.IDIOMS[file.language].callbacks
    while node.parent and node != outer.loop.body:
        if node.type in callbacks and all(node != inner.node for inner in outer.inner):
            return True
        node = node.parent
    return False


def _ends_by_leaving(node: Node) -> bool:
    return node.type in _BLOCKS and bool(_LEAVES.match(text(node.named_children[-1])))


EXTRACTOR = Extractor({language: (*it.loops, *it.callbacks) for language, it in idioms.IDIOMS.items()}, _hints)

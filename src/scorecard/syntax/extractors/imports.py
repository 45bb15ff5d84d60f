"""What each file imports. A module whose name is computed at run time is left out."""

import re
from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from scorecard.facts import Import
from scorecard.syntax.extractors import Extractor, Match, Parsed, imports_rust
from scorecard.syntax.extractors.imports_guards import guarded
from scorecard.syntax.nodes import child, line, parts, text

_Reader = Callable[[Node], Iterator[Import]]

_QUOTED = re.compile(r"""r?(["'`])([^"'`\n]+)\1""")
_COMPUTED = re.compile(r"[$#{]\{|<%")
_DOTTED = re.compile(
    r"\b(?:import|using)\s+(?:(?:static|struct|class|enum|protocol|typealias|func|let|var)\s+)?"
    r"(?:\w+\s*=\s*)?(?:global::)?([\w.:`]*[\w`])(\.\*)?"
)
_SCALA_PATH = re.compile(r"(?:^import|,)\s*([\w.`]*[\w`])(?:\.(\*|\{[^}]*\}))?")
_PHP_FILE = re.compile(r"""\w+[\s(]*(?:(__DIR__|dirname\(__FILE__\))\s*\.\s*)?["']([^"'$]+)["'][\s)]*""")


def _literal(node: Node | None) -> str:
    """The text of a plain string, else ""."""
    found = _QUOTED.fullmatch(text(node))
    return found[2] if found and not _COMPUTED.search(found[2]) else ""


def _python(node: Node) -> Iterator[Import]:
    named = [name.child_by_field_name("name") or name for name in node.children_by_field_name("name")]
    if module := node.child_by_field_name("module_name"):
        yield Import(line(node), "".join(text(module).split()), tuple(map(text, named)) or ("*",))
    else:
        yield from (Import(line(node), text(name)) for name in named)


def _javascript_statement(node: Node) -> Iterator[Import]:
    source = (child(node, "import_require_clause") or node).child_by_field_name("source")
    if source:
        yield Import(line(node), _literal(source), typing_only=_names_only_types(node))


def _names_only_types(statement: Node) -> bool:
    clause = child(statement, "import_clause", "export_clause")
    names = parts(clause) if clause else []
    if len(names) == 1 and names[0].type == "named_imports":
        names = parts(names[0])
    return bool(child(statement, "type", "typeof") or (names and all(child(name, "type") for name in names)))


def _javascript_call(node: Node) -> Iterator[Import]:
    function = node.child(0)
    if function and function.type in ("identifier", "import") and function.text in (b"require", b"import"):
        arguments = node.child_by_field_name("arguments")
        if arguments and parts(arguments):
            yield Import(line(node), _literal(parts(arguments)[0]))


def _go(node: Node) -> Iterator[Import]:
    yield Import(line(node), _literal(node.child_by_field_name("path")))


def _dotted(node: Node) -> Iterator[Import]:
    if found := _DOTTED.search(text(node)):
        yield Import(line(node), found[1].replace("`", ""), ("*",) if found[2] else ())


def _scala(node: Node) -> Iterator[Import]:
    for path, selectors in _SCALA_PATH.findall(text(node)):
        names = re.findall(r"[{,]\s*(\w+|\*)", "{*" if path.endswith("._") else "{" + selectors)
        yield Import(line(node), path.removesuffix("._"), tuple("*" if name == "_" else name for name in names))


def _include(node: Node) -> Iterator[Import]:
    path = text(node.child_by_field_name("path"))
    yield Import(line(node), path[1:-1] if path.startswith(("<", '"')) else "")


def _php_use(node: Node) -> Iterator[Import]:
    group = node.child_by_field_name("body")
    prefix = text(child(node, "namespace_name")) + "\\" if group else ""
    for clause in (group or node).named_children:
        if clause.type == "namespace_use_clause":
            yield Import(line(clause), (prefix + text(child(clause, "qualified_name", "name"))).lstrip("\\"))


def _php_name(node: Node) -> Iterator[Import]:
    """A name that starts with a backslash needs no `use`."""
    name = text(node)
    if name.startswith("\\") and name.count("\\") > 1:
        yield Import(line(node), name[1:], inline=True)


def _php_file(node: Node) -> Iterator[Import]:
    if found := _PHP_FILE.fullmatch(text(node)):
        yield Import(line(node), ("." if found[1] else "") + found[2])


def _bash(node: Node) -> Iterator[Import]:
    if text(node.child_by_field_name("name")) in ("source", "."):
        yield Import(line(node), text(node.child_by_field_name("argument")).replace('"', "").replace("'", ""))


def _ruby(node: Node) -> Iterator[Import]:
    method = text(node.child_by_field_name("method"))
    if method not in ("require", "require_relative", "autoload"):
        return
    arguments = node.child_by_field_name("arguments")
    if arguments and parts(arguments) and text(node.child_by_field_name("receiver")) in ("", "Kernel"):
        path = _literal(parts(arguments)[-1])
        beside = path and method == "require_relative" and not path.startswith(".")
        yield Import(line(node), f"./{path}" if beside else path, optional=method == "autoload")


def _dart(node: Node) -> Iterator[Import]:
    owner = node.parent.type if node.parent else ""
    if owner != "part_of_directive":
        yield Import(line(node), _literal(node), optional=owner == "configuration_uri")


_JAVASCRIPT: dict[str, _Reader] = {
    "import_statement": _javascript_statement,
    "export_statement": _javascript_statement,
    "call_expression": _javascript_call,
}
_PHP_INCLUDES = ("require_expression", "require_once_expression", "include_expression", "include_once_expression")
_READERS: dict[str, dict[str, _Reader]] = {
    "python": {"import_statement": _python, "import_from_statement": _python},
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "tsx": _JAVASCRIPT,
    "rust": imports_rust.READERS,
    "go": {"import_spec": _go},
    "java": {"import_declaration": _dotted},
    "csharp": {"using_directive": _dotted},
    "php": {"namespace_use_declaration": _php_use, "qualified_name": _php_name}
    | dict.fromkeys(_PHP_INCLUDES, _php_file),
    "c": {"preproc_include": _include},
    "cpp": {"preproc_include": _include, "import_declaration": _dotted},
    "bash": {"command": _bash},
    "ruby": {"call": _ruby},
    "kotlin": {"import_header": _dotted},
    "swift": {"import_declaration": _dotted},
    "scala": {"import_declaration": _scala},
    "dart": {"uri": _dart},
}


def _imports(matches: Sequence[Match], file: Parsed) -> tuple[Import, ...]:
    readers = _READERS[file.language]
    imports: list[Import] = []
    end = 0
    for node, _ in matches:
        # A path inside an import that was just read is part of it.
        if node.start_byte >= end and (found := [each for each in readers[node.type](node) if each.module]):
            imports += guarded(found, node, file.language)
            end = node.end_byte
    return tuple(imports)


EXTRACTOR = Extractor(_READERS, _imports)

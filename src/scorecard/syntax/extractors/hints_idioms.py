"""How each language spells a loop, a loop made of a callback, a comparison and a copy."""

import re

from msgspec import Struct


class Idioms(Struct, frozen=True):
    loops: tuple[str, ...]
    """Node kinds."""
    callbacks: tuple[str, ...] = ()
    """The kinds of anonymous function."""
    stream: str = ""
    """Found before a callback that runs for each item, where optional values have the same methods as collections."""


_C_LOOPS = ("for_statement", "while_statement", "do_statement")
_JAVASCRIPT = Idioms((*_C_LOOPS, "for_in_statement"), ("arrow_function", "function_expression"))

IDIOMS = {
    "python": Idioms(("for_statement", "while_statement", "for_in_clause")),
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "tsx": _JAVASCRIPT,
    "rust": Idioms(
        ("for_expression", "while_expression", "loop_expression"),
        ("closure_expression",),
        r"\.(?:\w*iter\w*|chars|lines|keys|values\w*|drain|retain)\(",
    ),
    "go": Idioms(("for_statement",), ("func_literal",)),
    "java": Idioms((*_C_LOOPS, "enhanced_for_statement"), ("lambda_expression",), r"[sS]tream\(|\.forEach|\.removeIf"),
    "csharp": Idioms((*_C_LOOPS, "foreach_statement"), ("lambda_expression",)),
    "php": Idioms((*_C_LOOPS, "foreach_statement"), ("arrow_function", "anonymous_function")),
    "c": Idioms(_C_LOOPS),
    "cpp": Idioms((*_C_LOOPS, "for_range_loop"), ("lambda_expression",)),
    "bash": Idioms(("for_statement", "c_style_for_statement", "while_statement")),
    "ruby": Idioms(("for", "while", "until"), ("block", "do_block")),
    "kotlin": Idioms(("for_statement", "while_statement", "do_while_statement"), ("lambda_literal",)),
    "swift": Idioms(("for_statement", "while_statement", "repeat_while_statement"), ("lambda_literal",)),
    "scala": Idioms(("enumerator", "while_expression", "do_while_expression"), ("lambda_expression", "wildcard")),
    "dart": Idioms((*_C_LOOPS, "for_element"), ("function_expression",)),
}

CLAUSES = ("for_in_clause", "enumerator")
"""Loops whose body is the whole comprehension."""

PATH = r"[$@]?[A-Za-z_]\w*(?:\s*(?:[?!]?\.\s*|->|::)\w+|\(\))*"
"""A name, with members and calls that take no argument."""
_WRAPPERS = r"(?:(?:enumerate|sorted|reversed|list|tuple|Object\.(?:keys|values|entries))\(|&mut |[&*]|\"?\$\{!?)*"
COLLECTION = re.compile(rf"{_WRAPPERS}(?P<path>{PATH})(?:\[[@*]\]\}}\"?|\)*)")

_FOR = r"(?:async\s+)?for(?:each)?\s*(?:await\s*)?\(*\s*"
COUNTING = re.compile(
    rf"{_FOR}(?:[\w:]+\s+)*\$?(?P<item>\w+)(?:\s*:?=\s*(?:0|[^;]*-\s*1)\s*[;,]|\s+in\s+(?:range\([^,]*$|0\s*(?:\.\.|until))"
    rf"|\s+in\s+{PATH}\.indices)|(?P<scala>\w+)\s*<-\s*(?:0 until|{PATH}\.indices)"
)
"""An index that runs over a whole collection."""
CURSOR = re.compile(
    rf"{_FOR}[^=;]*?(?P<item>\w+)\s*:?=\s*(?P<path>{PATH}?)(?:\.c?begin\(\)\s*;|\s*;[^;]*;\s*(?P=item)\s*=\s*(?P=item)\b)"
)
"""An iterator, or a pointer into a linked list."""
WALKING = (
    re.compile(r"(?s)foreach\s*\((?P<source>.+)\s+as\s+(?P<items>.+)\)"),
    re.compile(r"(?s)for\s+(?P<items>.+?)\s*:?=\s*range\s+(?P<source>.+)"),
    re.compile(
        r"(?s)(?:await\s+)?for(?:each)?\s*(?:await\s*)?\((?P<items>[^;]+?)(?:\s(?:in|of)\s|(?<!:):(?!:))(?P<source>[^;]+)\)$"
    ),
    re.compile(r"(?s)(?:async\s+)?for\s+(?P<items>.+?)\sin\s(?P<source>.+?)(?:\swhere\s.*|[:;]|\sdo)?$"),
    re.compile(r"(?s)(?P<items>.+?)<-(?P<source>.+?)(?:\sif\s.*)?$"),
)

_METHODS = (
    r"(?i:for_?each\w*|each(?:_with_\w+|_pair|_key|_value)?|(?:flat_?|compact|filter_|find_)?map(?:NotNull|Indexed)?|collect"
    r"|filter(?:Not)?|select(?:Many)?|reject|find(?:_?all|_?index|Last\w*)?|detect|some|every|any|all|none|exists|forall"
    r"|(?:any|all|none)Match|count|sum(?:Of)?|(?:first|last|single)(?:Or\w+|Where\w*|Index)?|where|position|contains"
    r"|index(?:Where|OfFirst)|remove(?:If|All|Where)|retain|partition|times)"
)
TAKES_CALLBACK = re.compile(
    rf"(?:[?&]?\.|->)\s*{_METHODS}[?!]?\s*(?:\([^()]*\)\s*|[({{]\s*(?:where:|async|move)?\s*)?$"
)
RECEIVER = re.compile(rf"(?<![\w.>$@)\]])(?P<path>{PATH})\s*$")
FUNCTION_TAKES_CALLBACK = re.compile(
    r"\b(?:array_(?:filter|find|any|all)|(?:find|count|remove|copy)_if|(?:any|all|none)_of|for_each|(?:Contains|Index)Func"
    rf"|_\.(?:find|filter|some|every|each|forEach))\(\s*(?P<path>{PATH})\s*,(?:[^,]*end\(\),)?\s*$"
)

EQUALITY = re.compile(r"[=!]==?|(?<= )-eq(?= )|(?<= )=(?= )")
EQUALS_CALL = re.compile(r"\b(?:[eE]quals?(?:IgnoreCase|Fold)?|DeepEqual|isEqual|eql\?|eq|str(?:n?case|n)?cmp)\(")
BINDING = re.compile(r"(?:[-+*/%|&^:.?]|<<|>>|\|\||&&)?=>?|->|\+\+|--|<<|\||\bas\b|\binstanceof\b")
COPY = re.compile(
    r"(?:\.|->)(?:clone|Clone|[dD]eep_?[cC](?:opy|lone)|deep_dup|copy|to_vec)\(\)|\.(?:clone|dup|deep_dup)\b(?![(.:]\w|\()"
    r"|(?:(?<![\w.])(?<!->)(?:(?:(?:copy|_|lodash|[A-Z]\w*)\.)?(?:[dD]eep_?[cC](?:opy|lone)|structuredClone|cloneDeep)"
    r"|strdup|copy\.copy|[a-z]\w*\.Clone"
    r"|SerializationUtils\.clone|JSON\.parse\(\s*JSON\.stringify|Marshal\.load\(\s*Marshal\.dump)\(\s*|\bclone\s+(?=\$))"
    rf"(?P<path>{PATH})\s*(?=[),;])"
)
COPY_WORD = re.compile(rb"lone|opy|dup\b|to_vec|JSON\.parse|Marshal")
"""In every match of `COPY`, and far quicker to look for."""
RUST_HANDLE = (
    r"\bNAME\s*[:=]\s*&?(?:Option<)?(?:\w+::)*(?:Arc|Rc|Weak|\w*Sender)\b"
    r"|\(\s*(?:mut )?NAME\s*,[\w\s]*\)\s*=\s*[\w:]*(?:channel|bounded)\b"
)

"""The names that a file's code declares or uses, and strings that are one name, such as a setting's key."""

from collections.abc import Sequence

from scorecard.languages import EXTENSIONS
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.nodes import text

_KINDS = (
    "identifier", "type_identifier", "field_identifier", "property_identifier", "private_property_identifier",
    "shorthand_property_identifier", "namespace_identifier", "package_identifier", "simple_identifier",
    "name", "constant", "word", "variable_name", "instance_variable", "simple_symbol", "hash_key_symbol",
    "string_content", "string_fragment", "string_literal_content", "interpreted_string_literal_content",
)  # fmt: skip


def _names(matches: Sequence[Match], file: Parsed) -> frozenset[str]:
    return frozenset(filter(str.isidentifier, (text(node).strip("$@#:?!") for node, _ in matches)))


EXTRACTOR = Extractor(dict.fromkeys(EXTENSIONS, _KINDS), _names)

"""Source files in, facts out: one parse and one walk per file.

The names load on first use, since the agent hooks need a grammar or one parse, and not the workers.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorecard.syntax.pool import parse_blobs, parse_files
    from scorecard.syntax.source import parse_source
else:
    from scorecard.lazy import on_first_use

    __getattr__ = on_first_use(__name__, parse_blobs="pool", parse_files="pool", parse_source="source")

__all__ = ["parse_blobs", "parse_files", "parse_source"]

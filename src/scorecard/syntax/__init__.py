"""Source files in, facts out: one parse and one walk per file."""

from scorecard.syntax.pool import parse_blobs, parse_files
from scorecard.syntax.source import parse_source

__all__ = ["parse_blobs", "parse_files", "parse_source"]

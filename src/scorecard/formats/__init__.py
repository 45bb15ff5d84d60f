"""Readers for the files that tools write: bytes in, records out."""

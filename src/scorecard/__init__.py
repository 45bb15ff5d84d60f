"""Scorecard: one verdict on a repository."""

__version__ = "0.1.0"

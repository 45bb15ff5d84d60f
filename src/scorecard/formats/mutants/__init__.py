"""Readers of mutation tools' reports."""

"""Readers for what compilers and linters print."""

"""One table of node kinds per language."""

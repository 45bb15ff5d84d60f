"""The analysed folder: its files, its git history, and what is in scope."""

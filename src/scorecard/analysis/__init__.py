"""The work behind each command. Nothing here prints, exits or changes directory."""

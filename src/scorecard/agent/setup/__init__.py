"""Puts the skill, the MCP server and the hooks into coding agents' own settings, and takes them out again."""

"""Rails for coding agents: the hooks, the MCP server and their set-up."""

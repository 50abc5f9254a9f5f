"""The MCP server: read-only tools, none of which reaches outside the root."""

"""Long-running front ends: the language server and the MCP server."""

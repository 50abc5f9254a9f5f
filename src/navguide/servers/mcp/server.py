"""Offers the tools through the official SDK, which runs each call in a thread of its own."""

import functools
from collections.abc import Callable
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations

from navguide import __version__
from navguide.core.errors import NavguideError, reason
from navguide.repo.git import stopping_git


class _StrictServer(MCPServer):
    """Refuses a misspelt argument. The SDK would drop it, and so answer another question."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = {**tool.input_schema, "additionalProperties": False}
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            known = tool.input_schema.get("properties", {})
            if tool.name == name and (unknown := arguments.keys() - known):
                problem = f"'{name}' has no argument '{min(unknown)}'"
                raise ToolError(_encodable(f"{problem}; it takes {', '.join(known) or 'none'}"))
        return await super().call_tool(name, arguments, context)


def build(*toolboxes: object, instructions: str) -> MCPServer:
    """Every public method of each toolbox becomes a tool."""
    server = _StrictServer(
        "navguide", instructions=instructions, version=__version__, log_level="WARNING"
    )
    for toolbox in toolboxes:
        is_open_world = getattr(toolbox, "_uses_network", False)
        hints = ToolAnnotations(read_only_hint=True, open_world_hint=is_open_world)
        for name in vars(type(toolbox)):
            if not name.startswith("_"):
                server.add_tool(_guarded(getattr(toolbox, name)), annotations=hints)
    return server


def _guarded(tool: Callable[..., Any]) -> Callable[..., Any]:
    """Gives each failure its words, which the SDK would hide."""

    @functools.wraps(tool)
    def guarded(**arguments: Any) -> Any:
        try:
            with stopping_git():
                return _encodable(tool(**arguments))
        except NavguideError as error:
            raise ToolError(_encodable(str(error))) from None
        except OSError as error:
            raise ToolError(_encodable(reason(error))) from None
        except ModuleNotFoundError:
            raise ToolError("this tool needs navguide's [all] extra") from None

    return guarded


def _encodable(value: Any) -> Any:
    """A name that is not UTF-8 would kill the SDK's writer, so its bytes are spelled out."""
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    if isinstance(value, dict):
        return {key: _encodable(item) for key, item in value.items()}
    return list(map(_encodable, value)) if isinstance(value, list | tuple) else value

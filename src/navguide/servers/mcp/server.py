"""Offers the tools through the official SDK, which runs each call in a thread of its own."""

import functools
from collections.abc import Callable
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.tools import Tool
from mcp.types import ToolAnnotations

from navguide import __version__
from navguide.core.errors import NavguideError, reason
from navguide.repo.git import stopping_git


def build(*toolboxes: object, instructions: str) -> MCPServer:
    """Every public method of each toolbox becomes a tool."""
    tools = [
        _tool(getattr(toolbox, name), is_open_world=getattr(toolbox, "_uses_network", False))
        for toolbox in toolboxes
        for name in vars(type(toolbox))
        if not name.startswith("_")
    ]
    return MCPServer(
        "navguide", instructions=instructions, version=__version__, log_level="WARNING", tools=tools
    )


def _tool(method: Callable[..., Any], *, is_open_world: bool) -> Tool:
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=is_open_world)
    tool = Tool.from_function(_guarded(method), annotations=hints)
    # By default the SDK drops a misspelt argument, and so answers another question.
    arguments = tool.fn_metadata.arg_model
    arguments.model_config["extra"] = "forbid"
    arguments.model_rebuild(force=True)
    tool.parameters["additionalProperties"] = False
    return tool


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

"""Offers the tools through the official SDK."""

import functools
from collections.abc import Callable
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from navguide import __version__
from navguide.core.errors import NavguideError, reason


def build(*toolboxes: object) -> MCPServer:
    """Every public method of each toolbox becomes a tool."""
    server = MCPServer("navguide", version=__version__, log_level="WARNING")
    read_only = ToolAnnotations(read_only_hint=True)
    for toolbox in toolboxes:
        for name in vars(type(toolbox)):
            if not name.startswith("_"):
                server.tool(annotations=read_only)(_with_worded_errors(getattr(toolbox, name)))
    return server


def _with_worded_errors(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK hides the text of any other exception."""

    @functools.wraps(tool)
    def worded(**arguments: Any) -> Any:
        try:
            return tool(**arguments)
        except NavguideError as error:
            raise ToolError(str(error)) from None
        except OSError as error:
            raise ToolError(reason(error)) from None
        except ModuleNotFoundError:
            raise ToolError("this tool needs navguide's [all] extra") from None

    return worded

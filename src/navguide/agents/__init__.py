"""The coding agents that we know, one row each."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Agent:
    name: str
    reads: tuple[str, ...]
    """Its instruction files, as globs that may start in any directory."""
    our_file: str = ""
    """Where `install` tells it of navguide."""
    header: str = ""
    """What that file must start with, if we create it."""
    hooks_file: str = ""
    mcp_file: str = ""


CLAUDE = Agent(
    "claude",
    ("CLAUDE.md", "CLAUDE.local.md"),
    our_file="CLAUDE.md",
    hooks_file=".claude/settings.json",
    mcp_file=".mcp.json",
)
AGENTS = (
    Agent("agents", ("AGENTS.md", "AGENT.md"), our_file="AGENTS.md"),
    CLAUDE,
    Agent(
        "copilot",
        ("copilot-instructions.md", "*.instructions.md"),
        our_file=".github/copilot-instructions.md",
    ),
    Agent(
        "cursor",
        ("*.mdc", ".cursorrules"),
        our_file=".cursor/rules/navguide.mdc",
        header="---\ndescription: Finding your way in this repository\nalwaysApply: true\n---\n",
    ),
    Agent("gemini", ("GEMINI.md",)),
    Agent("windsurf", (".windsurfrules",)),
    Agent("cline", (".clinerules",)),
)

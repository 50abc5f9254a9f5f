"""One block of instructions, in the files that coding agents read."""

import os
from collections.abc import Sequence

from navguide.core.changes import Change
from navguide.core.markdown import code_span
from navguide.core.text import normalized
from navguide.install.marked import with_markdown_block
from navguide.install.project import Project

_CURSOR_HEADER = "---\ndescription: Finding your way in this repository\nalwaysApply: true\n---\n"
FILES = {
    "agents": ("AGENTS.md", ""),
    "claude": ("CLAUDE.md", ""),
    "copilot": (".github/copilot-instructions.md", ""),
    "cursor": (".cursor/rules/navguide.mdc", _CURSOR_HEADER),
}


def changes(
    project: Project,
    advice: Sequence[str],
    *,
    remove: bool,
    audiences: Sequence[str] = ("agents", "copilot", "cursor"),
) -> list[Change]:
    """`advice` has a line for each further feature that the project uses."""
    about_the_guide = [
        f"Read {code_span(project.relative(project.guide))} before you search: "
        "it says where things are.",
        "When you move, rename or delete files, run `navguide fix`; `navguide add` lists new ones.",
    ]
    lines = [*(about_the_guide if os.path.exists(project.guide) else ()), *advice]
    body = "## Finding your way\n\n" + "\n".join(f"- {line}" for line in lines)

    def change(name: str, header: str) -> Change:
        def revise(text: str) -> str:
            if not remove:
                return with_markdown_block(text or header, "instructions", body)
            rest = with_markdown_block(text, "instructions", None)
            return "" if rest != text and normalized(rest) == header else rest

        return project.edit(os.path.join(project.directory, *name.split("/")), revise)

    return [change(*FILES[name]) for name in audiences]

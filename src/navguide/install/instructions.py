"""One block of instructions, in the files that coding agents read."""

import os
import re
from collections.abc import Sequence

from navguide.agents import AGENTS
from navguide.core.changes import Change
from navguide.core.text import normalized
from navguide.install.marked import markdown_block_lines, with_markdown_block
from navguide.install.project import InstallTarget
from navguide.markdown.escaping import code_span

AUDIENCES = {agent.name: agent for agent in AGENTS if agent.our_file}


ADVICE = {
    ".llmnav": "Comments that start with `llmnav/1` are cards. Search them with "
    '`navguide cards query "TEXT"`, and read around one with `navguide cards context ID`. '
    "After editing one, run `navguide cards format` and `navguide cards generate`.",
    ".pi-map.index.md": "Each directory has maps. Start at `.pi-map.index.md`: the index routes, "
    "the map orients, the source decides. After changing code, run `navguide map patch`.",
}
_HEADING = "## Finding your way"
_READ = "Read {} before you search: it says where things are."
_FIX = "When you move, rename or delete files, run `navguide fix`; `navguide add` lists new ones."
_FIND = 'To find the files for a task, run `navguide find "TEXT"`.'


def advice_for(directory: str) -> list[str]:
    """What agents should know beyond the guide, for the features that a project uses."""
    used = [line for sign, line in ADVICE.items() if os.path.exists(os.path.join(directory, sign))]
    return [_FIND, *used]


def changes(
    project: InstallTarget,
    advice: Sequence[str],
    *,
    remove: bool,
    audiences: Sequence[str] = ("agents", "copilot", "cursor"),
) -> list[Change]:
    """`advice` has a line for each further feature that the project uses."""
    about_the_guide = [_READ.format(code_span(project.relative(project.guide))), _FIX]
    lines = [*(about_the_guide if os.path.exists(project.guide) else ()), *advice]
    body = f"{_HEADING}\n\n" + "\n".join(f"- {line}" for line in lines)

    def change(name: str, header: str) -> Change:
        def revise(text: str) -> str:
            if not remove:
                return with_markdown_block(text or header, "instructions", body)
            rest = with_markdown_block(text, "instructions", None)
            return "" if rest != text and normalized(rest) == header else rest

        return project.edit(os.path.join(project.directory, *name.split("/")), revise, _is_edited)

    return [change(AUDIENCES[name].our_file, AUDIENCES[name].header) for name in audiences]


def _is_edited(text: str) -> bool:
    lines = markdown_block_lines(text, "instructions")
    said = {re.sub(r"^Read `.*` ", "Read {} ", line.removeprefix("- ")) for line in lines}
    return not said <= {_HEADING, _READ, _FIX, _FIND, *ADVICE.values()}

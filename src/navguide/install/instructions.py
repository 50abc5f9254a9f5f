"""One block of instructions, in the files that coding agents read."""

import os
import re
from collections.abc import Iterable, Sequence

from navguide.agents.table import BY_NAME, Agent
from navguide.core.text import normalized
from navguide.documents.markdown.directives import without_our_blocks
from navguide.documents.markdown.escaping import code_span
from navguide.install import earlier_forms
from navguide.install.claude import keep_agents_file_in_sight
from navguide.install.marked import (
    markdown_block_lines,
    with_markdown_block,
    words_of,
)
from navguide.install.project import InstallTarget

AUDIENCES = {"agents": BY_NAME["codex"]} | {
    each: BY_NAME[each] for each in ("claude", "copilot", "cursor")
}


ADVICE = {
    ".llmnav": "Comments that start with `llmnav/1` are cards. Search them with "
    '`navguide cards query "TEXT"`, and read around one with `navguide cards context ID`. '
    "After editing one, run `navguide cards format` and `navguide cards generate`.",
    ".pi-map.index.md": "Each directory has maps. Start at `.pi-map.index.md`: the index routes, "
    "the map orients, the source decides. After changing code, run `navguide map patch`.",
}
_HEADING = "## Finding your way"
_READ = "Read {} before you search: it says where things are."
_FIX = "When you move, rename or delete files, run `navguide lint --fix`."
_ADD = "`navguide add PATH` lists a new file in the guide."
_CLAUDE = "Read `CLAUDE.md` too: it has this project's instructions."
_FIND = 'To find the files for a task, run `navguide find "TEXT"`.'


def advice_for(directory: str) -> list[str]:
    """What agents should know beyond the guide, for the features that a project uses."""
    used = [line for sign, line in ADVICE.items() if os.path.exists(os.path.join(directory, sign))]
    return [_FIND, *used]


def install(project: InstallTarget, advice: Sequence[str], agents: Iterable[Agent]) -> None:
    """`advice` has a line for each further feature that the project uses."""
    agents = list(agents)
    for agent in agents:
        _install(project, advice, agent)
    if any(each.our_file == "AGENTS.md" for each in agents) and not project.keeps_earlier_forms:
        keep_agents_file_in_sight(project)


def _install(project: InstallTarget, advice: Sequence[str], agent: Agent) -> None:
    file, header = project.file(agent.our_file), agent.header
    has_guide = os.path.exists(project.guide)
    lines = [_FIX, *[_ADD] * has_guide, *advice]
    if has_guide and os.path.realpath(project.guide) != os.path.realpath(file):
        lines.insert(0, _READ.format(code_span(project.relative(project.guide))))

    def revise(text: str) -> str:
        if project.remove:
            rest = with_markdown_block(text, "instructions", None)
            return "" if rest != text and normalized(rest).strip() == header.strip() else rest
        if project.keeps_earlier_forms and earlier_forms.ADVICE in " ".join(text.split()):
            return text
        # OpenCode reads CLAUDE.md only where there is no AGENTS.md.
        hides = agent.our_file == "AGENTS.md" and not without_our_blocks(text)
        hides = hides and bool(without_our_blocks(project.text(project.file("CLAUDE.md"))))
        said = [*[_CLAUDE] * (hides or _CLAUDE in text), *lines]
        body = f"{_HEADING}\n\n" + "\n".join(f"- {line}" for line in said)
        return with_markdown_block(text or header, "instructions", body, agent.read_limit)

    project.edit(file, revise, _is_edited)


def _is_edited(text: str) -> bool:
    said = " ".join(words_of("\n".join(markdown_block_lines(text, "instructions"))))
    said = re.sub(r"Read `+ ?[^\n]*?`+ before", "Read {} before", said.replace(_CLAUDE, ""))
    for known in (_HEADING, _READ, _FIX, _ADD, _FIND, earlier_forms.ADVICE, *ADVICE.values()):
        said = said.replace(known, "")
    return bool(said.strip())

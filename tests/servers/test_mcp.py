import asyncio
import os

from mcp import Client, StdioServerParameters

from tests.support import NAVGUIDE, posix_only


def call_tools(folder, calls, *options):
    """Each call's structured result, or its error's text."""

    async def session():
        line = {"command": NAVGUIDE, "args": ["mcp", *options], "cwd": folder.path}
        async with Client(StdioServerParameters(**line, env=dict(os.environ))) as client:
            tools = (await client.list_tools()).tools
            assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    results = asyncio.run(session())
    return [each.content[0].text if each.is_error else each.structured_content for each in results]


@posix_only
def test_the_tools(folder):
    folder.write("src/cart.py", "import os\nclass Cart: ...\n").add("../secret.py", "out -> ..")
    before = folder.guide("- Docs/", "- src/ # code", *["  - Cart.py # basket"] * 30).files()
    found, outline, part, verdict, fix, *refusals = call_tools(
        folder,
        [
            ("find_files", {"text": "cart"}),
            ("outline_file", {"path": "src/cart.py"}),
            ("read_guide", {"path": "src/", "budget": 50}),
            ("verify_guide", {}),
            ("propose_fix", {"prune": True}),
            *(("outline_file", {"path": p}) for p in ("../secret.py", "out/secret.py", "/", "\0")),
            ("read_guide", {"path": ".."}),
        ],
    )
    assert found["results"][0]["path"] == "src/cart.py"
    assert (outline["declarations"][0]["name"], outline["imports"]) == ("Cart", ["os"])
    assert part == {"guide": "- src/ # code\n" + "  - Cart.py # basket\n" * 6, "lines_left_out": 24}
    assert (verdict["ok"], len(verdict["diagnostics"])) == (False, 31)
    assert fix["ok"]
    assert "+  - cart.py # basket" in fix["diff"]
    assert all("outside the root" in each for each in refusals)
    assert folder.files() == before

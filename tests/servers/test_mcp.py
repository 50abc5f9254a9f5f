import asyncio
import os

from mcp import Client, StdioServerParameters

from tests.support import NAVGUIDE, linux_only, posix_only


def call_tools(folder, calls, *options):
    """Makes all the calls at once. Gives each one's structured result, or its error's text."""

    async def session():
        line = {"command": NAVGUIDE, "args": ["mcp", *options], "cwd": folder.path}
        async with Client(StdioServerParameters(**line, env=dict(os.environ))) as client:
            tools = (await client.list_tools()).tools
            assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
            assert all(name in client.instructions for name in ("find_files", "read_guide"))
            assert all(tool.output_schema["properties"] for tool in tools)
            assert all(tool.annotations.open_world_hint is not None for tool in tools)
            return await asyncio.gather(*(client.call_tool(*call) for call in calls))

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


def test_parallel_calls_all_succeed(folder):
    folder.write("a.py", "".join(f"def f{number}(x):\n    return x\n" for number in range(3000)))
    calls = [("outline_file", {"path": "a.py"}), ("find_files", {"text": "f7"})]
    answers = call_tools(folder, calls[:1] * 30 + calls[1:] * 3)
    assert answers == [answers[0]] * 30 + [answers[-1]] * 3
    assert (answers[0]["declarations"][0]["name"], len(answers[-1]["results"])) == ("f0", 1)


def test_an_unknown_argument_is_refused(folder):
    (refusal,) = call_tools(folder.guide("- a"), [("propose_fix", {"purne": True})])
    assert "purne" in refusal


@linux_only
def test_a_name_that_is_not_utf8_is_reported(folder):
    folder.write(os.fsdecode(b"caf\xe9.py"), "x = 1\n").write("cart.py", "cart = 1\n")
    found, cards = call_tools(
        folder, [(n, {"text": "cart"}) for n in ("find_files", "query_cards")]
    )
    assert found["results"][0]["path"] == "cart.py"
    assert found["diagnostics"][0]["path"] == cards["diagnostics"][0]["path"] == "caf\\udce9.py"


def test_lines_a_path_uses_and_hints(folder):
    folder.write("a/pay.py", "def charge(): ...\n").write("b/shop.py", "def buy():\n    charge()\n")
    found, uses, cards, guide = call_tools(
        folder,
        [
            ("find_files", {"text": "charge", "path": "b"}),
            ("find_uses", {"subject": "charge"}),
            ("query_cards", {"text": "charge"}),
            ("read_guide", {}),
        ],
    )
    assert [each["lines"] for each in found["results"]] == [
        [{"line": 2, "text": "charge()", "symbol": "buy"}]
    ]
    assert [(each["path"], each["symbol"]) for each in uses["uses"]] == [("b/shop.py", "buy")]
    assert "find_files" in cards["hint"] and "find_files" in guide

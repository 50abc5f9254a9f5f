"""Programs rely on these names. A snapshot may gain lines; losing or changing one is a break."""

import dataclasses
import inspect
import re
from collections import Counter
from importlib import import_module

import pytest

from navguide.cli import program
from navguide.servers.mcp.card_tools import CardTools
from navguide.servers.mcp.site_tools import SiteTools
from navguide.servers.mcp.tools import Tools
from tests.support import CHECKOUT


def parameters(function):
    listed = inspect.signature(function).parameters.values()
    public = [each.replace(annotation=each.empty) for each in listed if each.name[0] != "_"]
    return str(inspect.Signature([each for each in public if each.name != "self"]))


def described(name, value):
    if inspect.isfunction(value) or inspect.ismethod(value):
        yield name + parameters(value)
    elif inspect.isclass(value):
        has_fields = dataclasses.is_dataclass(value)
        is_ours = inspect.isfunction(value.__init__)
        yield name + (parameters(value) if is_ours else "")
        fields = {each.name for each in dataclasses.fields(value)} if has_fields else set()
        for member in dir(value) if not issubclass(value, Exception) else ():
            if member[0] != "_" and member not in fields and member not in dir(tuple):
                yield from described(f"{name}.{member}", getattr(value, member))
    else:
        yield f"{name} = {value}" if isinstance(value, str) else name


@pytest.mark.parametrize("package", ["", ".guide.faults", ".cards", ".maps", ".sites", ".views"])
def test_library(package, snapshot):
    module = import_module(f"navguide{package}")
    lines = (line for name in module.__all__ for line in described(name, getattr(module, name)))
    assert "\n".join(lines) == snapshot


def usage(name, command):
    yield " ".join([name, *("|".join(each.opts) for each in command.params)])
    for each in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from usage(f"{name} {each}", command.get_command(None, each))


def test_command_line(snapshot):
    assert "\n".join(usage("navguide", program.build())) == snapshot


def test_mcp_tools(snapshot):
    boxes = (Tools, CardTools, SiteTools)
    tools = [(name, tool) for box in boxes for name, tool in vars(box).items() if name[0] != "_"]
    assert "\n".join(name + parameters(tool) for name, tool in tools) == snapshot


def test_no_two_classes_share_a_name():
    sources = (path.read_text("utf-8") for path in (CHECKOUT / "src").rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []

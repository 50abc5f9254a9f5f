"""The tree-sitter grammar, compiled and held to the other two."""

import ctypes
import re
import shutil

import pytest
import tree_sitter
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.guide import strategies
from tests.guide.peg import literal, nested
from tests.guide.test_grammars import PEG, by_lark, one_line_guides
from tests.support import CHECKOUT, CLOSER, Folder

pytestmark = pytest.mark.outside
GRAMMAR = CHECKOUT / "grammar/tree-sitter"


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    library = tmp_path_factory.mktemp("parser") / "navguide.so"
    done = Folder(GRAMMAR).call("cc", "-shared", "-fPIC", "-Isrc", "src/parser.c", "-o", library)
    assert done.returncode == 0, done.stderr
    load, wrap = ctypes.CDLL(str(library)).tree_sitter_navguide, ctypes.pythonapi.PyCapsule_New
    load.restype, wrap.restype = ctypes.c_void_p, ctypes.py_object
    capsule = wrap(ctypes.c_void_p(load()), b"tree_sitter.Language", None)
    return tree_sitter.Parser(tree_sitter.Language(capsule))


def children(node, kind):
    return [each for each in node.children if each.type == kind]


def spelled(node):
    """As the expansion pass wants it, with a backslash before whatever was quoted."""
    text = node.text.decode()
    if quoted := children(node, "quoted"):
        inner = re.sub(
            r"\\.|.", lambda c: "\\" + c[0][-1], quoted[0].text.decode()[1:-1], flags=re.S
        )
        return inner + "/" * (node.type == "path" and text.endswith("/"))
    if backticked := children(node, "backticked"):
        return literal(backticked[0].text.decode()[1:-1]) + "/" * text.endswith("/")
    return re.sub(r"(\\.)|[ \t\xa0]", r"\1", text, flags=re.S) if node.type == "option" else text


def expansions(path):
    for choices in children(path, "choice_list"):
        options = [""]
        for each in choices.children[1:-1]:
            options[-1:] = [options[-1], ""] if each.type == "," else [spelled(each)]
        start, end = (each - path.start_byte for each in choices.byte_range)
        return [path.text[:start].decode() + each + path.text[end:].decode() for each in options]
    return [spelled(path)]


def by_tree_sitter(parser, text):
    root = parser.parse(text.encode()).root_node
    items = children(root, "item")
    if root.has_error or any(children(each, "foreign_comment") for each in items):
        return None
    if children(root.children[0], "true"):
        return "ignored"

    def part(item, kind):
        return "".join(each.text.decode() for each in children(item, kind))

    return nested(
        (
            part(item, "indent"),
            PEG.checked([e for path in children(item, "path") for e in expansions(path)]),
            part(item, "comment").partition("#")[2],
        )
        for item in items
    )


blocks = st.builds(
    lambda opener, lines, end: end.join([opener, *lines, CLOSER]),
    strategies.openers | strategies.mutated(strategies.openers),
    strategies.body,
    st.sampled_from(["\n", "\r\n", "\r"]),
)


@settings(max_examples=6000)
@given(one_line_guides | blocks)
def test_the_three_grammars_agree(parser, text):
    assert by_tree_sitter(parser, text) == PEG.read(text) == by_lark(text)


def test_the_generated_parser_is_current_and_passes_its_corpus(folder):
    shutil.copytree(GRAMMAR, folder.path, dirs_exist_ok=True)
    shutil.rmtree(folder / "src")
    assert folder.call("tree-sitter", "generate").returncode == 0
    assert folder.sub("src").files() == Folder(GRAMMAR / "src").files()
    done = folder.call("tree-sitter", "test", env={"XDG_CACHE_HOME": str(folder / "cache")})
    assert done.returncode == 0, done.stdout

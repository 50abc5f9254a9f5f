import pytest
from hypothesis import given
from hypothesis import strategies as st

import navguide
from navguide.core.paths import LITTER
from tests.guide.strategies import noise
from tests.support import block, brief, memory, posix_only

names = (noise | st.text(max_size=4)).filter(
    lambda name: name not in {"", ".", "..", *LITTER} and "/" not in name and name.isprintable()
)
trees = st.recursive(st.none(), lambda inner: st.dictionaries(names, inner, max_size=4))


def paths_of(tree, prefix=""):
    for name, inner in sorted(tree.items()):
        yield prefix + name + "/" * (inner is not None)
        yield from paths_of(inner or {}, f"{prefix}{name}/")


@given(st.dictionaries(names, trees, min_size=1, max_size=4), st.integers(1, 16))
def test_a_dump_verifies_until_an_entry_is_deleted(tree, indent):
    paths = list(paths_of(tree))
    text, warnings = navguide.dump(navguide.MemorySnapshot(paths), indent=indent)
    guide, faults = navguide.parse(text)
    assert warnings == faults == navguide.verify(guide, navguide.MemorySnapshot(paths)) == ()
    for line, doomed in enumerate(paths, 2):
        rest = [
            p for p in paths if p != doomed and not (doomed[-1] == "/" and p.startswith(doomed))
        ]
        (fault,) = navguide.verify(guide, navguide.MemorySnapshot(rest))
        assert fault.span.line == line


def test_names_are_quoted_only_if_they_need_it():
    snapshot = memory("a b", "[id].js", "a,b", "C#/", "...", " x", 'q"', "[a,b]", "`t`", "u <- v")
    assert navguide.dump(snapshot, markers=False).text.splitlines() == [
        '- " x"', '- "..."', '- "C#"/', '- "[a,b]"', "- [id].js", '- "`t`"', "- a b", "- a,b",
        '- "q\\""', '- "u <- v"',
    ]  # fmt: skip


@posix_only
def test_what_no_guide_could_list_is_skipped_with_a_warning():
    snapshot = memory("ok/a", "link -> ok", "dead -> gone", "pipe|", "a\nb/c", "bad\udcff")
    text, warnings = navguide.dump(snapshot)
    assert text == block("- link", "- ok/", "  - a")
    assert [each.path for each in warnings] == ["a\nb", "bad\udcff", "dead", "pipe"]


def test_options():
    snapshot = memory("a/b/c", "a/x.log", "a/keep.log", ".git/HEAD", ".pi-map.md")
    assert navguide.dump(snapshot, depth=0).text == block("- a/")
    assert navguide.dump(snapshot, exclude=["*.log", "!keep.log", "/a/b/"]).text == block(
        "- a/", "  - keep.log"
    )
    assert ".git/" in navguide.dump(snapshot, include_version_control=True).text
    assert navguide.dump(snapshot, exclude=["*"]).text == block("- ... # nothing here yet")
    with pytest.raises(navguide.NavguideError, match="indent"):
        navguide.dump(snapshot, indent=0)


def test_a_tree_past_a_limit_is_refused():
    assert navguide.dump(memory("d/" * 256)).diagnostics == ()
    text, diagnostics = navguide.dump(memory("d/" * 2000))
    assert (text, brief(diagnostics)) == ("", ["-:limit-exceeded"])

"""Every fault's exact place and words."""

import errno

import navguide
from tests.support import CLOSER, OPENER, block, memory

BAD_LINES = [
    *("  ", "  text ", "- # c ", "- /a", "- a//b", "- a/..", '- "a\x01"', "- a/…", "- a /b"),
    *("- a/  b c ", "- C#/", "- [a/ b]", "- [a/ b", "- [a, b/ c", "- [a, b] // c", "- [a, C#/"),
    *('- "a', '- a"b', '- "a"b c[d]', "- a]", "- [a, b][c, d]", '- [x"a", b]', "- [[a, b]]"),
    *('- [a, "b', "- [a, [b", "- [[a, [b]], c]", "- [a,]", "- [a, .. ]x/..", r"- a\b\c", "- a\\"),
    *(r'- "a\"\b\c"', r"- [a\b]", "- x", "    - y # c", "  - z", "- [p/, q] # c", "  - r"),
]


def described(faults):
    return "\n".join(
        f"{f.span.line}:{f.span.column}-{f.span.end_column} {f.message}" for f in faults
    )


def test_lines(snapshot):
    assert described(navguide.parse(block(*BAD_LINES)).diagnostics) == snapshot


def test_documents(snapshot):
    documents = [
        "",
        f"  {CLOSER} \n{OPENER[:-1]} x>\n- a\n{CLOSER[:-1]}\n\n"
        f"{OPENER}\n{OPENER}\n{CLOSER}\n{CLOSER}",
        f"\n {OPENER}\n\n- a",
        block(),
        block("- a", "- " + "a" * 4095),
        block("- a", "- " + "[" * 33),
        block("- a", "- [a," + "[" * 32 + "]" * 33),
    ]
    assert (
        "\n\n".join(described(navguide.parse(each).diagnostics) for each in documents) == snapshot
    )


def test_what_is_kept_of_a_faulty_document():
    guide = navguide.parse(f"x\n{OPENER}\n- a/\n  - b[ # c\n  text\n\n- prose").guide
    assert [(each.number, each.text, each.depth, each.comment) for each in guide.lines] == [
        (3, "- a/", 0, None),
        (4, "  - b[ # c", 1, "c"),
        (5, "  text", 2, None),
    ]
    assert (guide.opener, guide.closer, guide.ignored) == (navguide.Span(2, 1, 27), None, False)
    assert navguide.parse(block().replace(">", " ignore=true>", 1)).guide.ignored


def test_paths(snapshot):
    lines = ["- d/", "  - gone", "  - gone/", "  - dead", "  - F", "  - S/g", "  - s", "  - pipe"]
    lines += ["  - f/", "  - f/x", "  - out/x", "  - out/", "    - ...", "  - s/", "    - g"]
    files = memory("d/f", "d/s/g", "d/pipe|", "d/dead -> x", "d/out -> ../..")
    guide, _ = navguide.parse(block(*lines, "    - ...", "- ..."))
    assert described(navguide.verify(guide, files)) == snapshot


def test_a_directory_that_cannot_be_listed(snapshot):
    class Locked(navguide.MemorySnapshot):
        def _list(self, directory):
            if directory in self.locked:
                raise OSError(errno.EACCES, "Permission denied")
            return super()._list(directory)

    guide, _ = navguide.parse(block("- d/", "  - a", "  - b", "- d/a"))
    outcomes = []
    for locked in ({"d"}, {""}):
        files = Locked(["d/a"])
        files.locked = locked
        outcomes.append(described(navguide.verify(guide, files)))
    assert "\n\n".join(outcomes) == snapshot


def test_a_snapshot_that_holds_no_empty_directory():
    files = memory("dead -> x")
    files.holds_empty_directories = False
    lines = [
        "- a/",
        "  - b/",
        "    - ... # c",
        "- c/",
        "  - d/",
        "  - ... # c",
        "- dead/",
        "  - ... # c",
    ]
    guide, _ = navguide.parse(block(*lines, "- e/", "  - ...", "- f # c"))
    assert [each.path for each in navguide.verify(guide, files)] == ["c", "dead", "e", "f"]


def test_where_a_limit_is_reported():
    def refusal(*lines):
        guide, (fault,) = navguide.parse(block(*lines))
        assert guide == navguide.Guide()
        return fault.span and fault.span.line

    stairs = [f"{' ' * level}- d/" for level in range(257)]
    assert refusal(*stairs) == 258
    assert refusal("- z", "- " + "a" * 4095, "- z") == 3
    assert refusal(*["- a#" + "`" * 4000] * 126) == 1
    assert refusal(*["- a#" + " " * 4000] * 2100) is None
    wide = "- [" + "a," * 999 + "a]/"
    assert refusal(wide, *["  - f"] * 1000) == 1002
    assert navguide.parse(block(wide, *["  - f"] * 999)).diagnostics == ()


def test_blocks_inside_and_after_blocks():
    def codes(*lines):
        return [each.code for each in navguide.parse("\n".join(lines)).diagnostics]

    assert codes(OPENER, "- a", OPENER, CLOSER, CLOSER, CLOSER) == ["multiple-blocks", "bad-marker"]
    assert codes(OPENER[:-1] + " x>\f", "- a[", CLOSER) == ["bad-marker", "bad-choice"]
    assert navguide.parse(f"{OPENER}\n\n- a\n\nb").guide.lines == ()
    assert navguide.parse("").guide == navguide.Guide()
    assert navguide.parse_tree(block("- a") + OPENER) is None
    assert navguide.parse_tree(block("- a") + "More.\n").meta.end_pos == len(block("- a"))


def test_unusual_spellings():
    guide, faults = navguide.parse(block(r"- a\#b.c", r'- [x[a/ b], "\q"]', '- "a/"', "- `a`b"))
    assert guide.lines[0].item == navguide.File("a#b.c", navguide.Span(2, 3, 9))
    assert [each.path for each in guide.lines[1].targets] == ["x[a/b]", "q"]
    assert [each.code for each in faults] == ["bad-quote"]
    for line, code in [(r"- a\/...", "bad-path"), ('- [a/ "b', "bad-choice")]:
        assert [each.code for each in navguide.parse(block(line)).diagnostics] == [code]


def test_faults_after_plain_files_and_among_alike_names():
    files = memory("a", "b", "É", "e\u0301", "d/x", "e/y")
    guide, _ = navguide.parse(block("- a", "- b", "- é", "- [d, e]/", "  - x", "  - x", "- gone"))
    assert [each.path for each in navguide.verify(guide, files)] == ["e/x", "e/x", "gone"]

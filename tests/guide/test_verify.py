from collections import Counter

import pytest

import navguide
from tests.support import block, brief, memory, posix_only

CASES = [
    (["- a/", "  - b/c", "- ..."], ["a/b/c", ".env"], []),
    (["- a", "- b/", "  - c", "- d[1,2,3]"], ["d2"], ["2", "3", "5", "5"]),
    (
        ["- a", "- b/", "- b/c", "- p"],
        ["a/", "b", "p|"],
        ["2:not-a-file", "3:not-a-directory", "4:not-a-directory", "5:not-a-file"],
    ),
    (
        ["- Lib/", "  - gone", "- lib/A", "- Lib/gone"],
        ["lib/a"],
        ["2:case-mismatch", "4:case-mismatch", "5"],
    ),
    (
        ["- É", "- d/", "  - é", "  - ..."],
        ["e\u0301", "d/e\u0301"],
        ["2:case-mismatch", "5:empty-placeholder"],
    ),
    (["- [x, y]/", "  - f", "  - ..."], ["x/f", "y/g"], ["3", "4:empty-placeholder"]),
    (["- d/", "  - ...", "- d/a/b"], ["d/a/b"], ["3:empty-placeholder"]),
    (["- d/", "  - ...", "- link/a"], ["d/a", "link -> d"], ["3:empty-placeholder"]),
    (["- ..."], [".git/x", ".pi-map.md", ".navguide-view/"], ["2:empty-placeholder"]),
    (["- l", "- l/", "- p"], ["f", "l -> f", "q|", "p -> q"], ["3:not-a-directory"]),
    (["- d/up/d/up/f"], ["f", "d/up -> .."], []),
    (["- a", "- b/x", "- c"], ["a -> b", "b -> a", "f", "c -> f/x"], ["2", "3", "4"]),
    (
        ["- out/", "  - ... # c", "  - ...", "- out/x/", "  - y"],
        ["out -> .."],
        ["4:outside-root", "5:outside-root"],
    ),
]


@posix_only
@pytest.mark.parametrize(("lines", "entries", "expected"), CASES)
def test_disk_and_memory_agree(folder, lines, entries, expected):
    guide, syntax_faults = navguide.parse(block(*lines))
    on_disk = navguide.verify(guide, navguide.DiskSnapshot(folder.add(*entries).path))
    assert syntax_faults == ()
    assert brief(on_disk) == [each if ":" in each else f"{each}:missing-path" for each in expected]
    assert navguide.verify(guide, memory(*entries)) == on_disk


def test_each_directory_is_listed_once_and_only_if_needed():
    listed = Counter()

    class Counting(navguide.MemorySnapshot):
        def _list(self, directory):
            listed[directory] += 1
            return super()._list(directory)

    snapshot = Counting(["a/1", "a/2", "b/1", "c/1"], links={"l": "a"})
    guide, _ = navguide.parse(block("- a/1", "- l/2", "- b/", "- c/", "  - ... # later"))
    assert navguide.verify(guide, snapshot) == ()
    assert listed == {"": 1, "a": 1}


def test_lines_below_a_syntax_fault_are_passed_over():
    guide, _ = navguide.parse(block("- a[/", "  - x", "- gone"))
    assert brief(navguide.verify(guide, memory())) == ["4:missing-path"]

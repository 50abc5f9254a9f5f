"""`navguide parse`, held to its published schema."""

import json

import jsonschema
import pytest
from hypothesis import given, settings

import navguide
from navguide.guide.as_data import guide_object
from tests.guide import strategies
from tests.support import GUIDE, OPENER, block

SCHEMA = json.loads(navguide.grammar_text("guide.schema.json"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
SAMPLE = "# Map\n\n" + block(
    "- [src, lib]/ # 😀 code", "  - a[.h, .c] # a", "  - ...", '- "b #1.md"', "- c #"
)


def parsed(folder, *arguments, status=0):
    done = folder.run("parse", *arguments, "--format", "json")
    assert (done.returncode, done.stderr if not status else "") == (status, "")
    answer = json.loads(done.stdout)
    VALIDATOR.validate(answer)
    return answer


def text_at(line, span):
    return span and line["text"][span["column"] - 1 : span["end_column"] - 1]


def test_paths_are_expanded_and_spans_point_at_what_was_written(folder):
    lines = parsed(folder.write(GUIDE, SAMPLE))["guide"]["lines"]
    assert [
        (line["line"], line["depth"], line["kind"], text_at(line, line["span"]), line["comment"])
        for line in lines
    ] == [
        (4, 0, "choice-list", "[src, lib]/", "😀 code"),
        (5, 1, "choice-list", "a[.h, .c]", "a"),
        (6, 1, "placeholder", "...", None),
        (7, 0, "file", '"b #1.md"', None),
        (8, 0, "file", "c", None),
    ]
    assert [
        (path["path"], path["kind"], text_at(line, path["span"]))
        for line in lines
        for path in line["paths"]
    ] == [
        ("src", "directory", "src"),
        ("lib", "directory", "lib"),
        ("src/a.h", "file", ".h"),
        ("src/a.c", "file", ".c"),
        ("lib/a.h", "file", ".h"),
        ("lib/a.c", "file", ".c"),
        ("b #1.md", "file", '"b #1.md"'),
        ("c", "file", "c"),
    ]
    assert lines[1]["comment_span"] == {"line": 5, "column": 17, "end_column": 18}
    assert lines[2]["parents"] == ["src", "lib"]


def test_the_schema_describes_every_member_and_rejects_other_shapes(folder):
    VALIDATOR.check_schema(SCHEMA)
    answer = parsed(folder.write(GUIDE, SAMPLE))
    line = answer["guide"]["lines"][0]
    parts = {"guide": answer["guide"], "line": line, "path": line["paths"][0], "span": line["span"]}
    assert answer.keys() == SCHEMA["properties"].keys()
    for name, part in parts.items():
        assert part.keys() == SCHEMA["$defs"][name]["properties"].keys()
    assert not VALIDATOR.is_valid(answer | {"version": 2})
    assert not VALIDATOR.is_valid({"diagnostics": []})
    del line["paths"][0]["span"]
    assert not VALIDATOR.is_valid(answer)


def test_a_byte_order_mark_and_crlf_change_nothing(folder):
    text = block("- src/ # code", "  - a.py")
    clean = parsed(folder.write(GUIDE, text))
    assert parsed(folder.write(GUIDE, "\ufeff" + text.replace("\n", "\r\n"))) == clean


def test_the_file_and_the_root_are_given_from_the_working_directory(repo):
    answer = parsed(repo.guide("- src/").sub("src"))
    assert (answer["file"], answer["root"]) == (f"../{GUIDE}", "..")


def test_a_bad_line_fails_the_command_and_hides_no_other_line(folder):
    answer = parsed(folder.guide("- a[", "  - below", "- b"), status=1)
    assert [(line["kind"], len(line["paths"])) for line in answer["guide"]["lines"]] == [
        ("invalid", 0),
        ("file", 0),
        ("file", 1),
    ]
    assert [fault["line"] for fault in answer["diagnostics"]] == [2]


@pytest.mark.parametrize("content", [None, b"\xff", b"No block.\n", block("- " + "a" * 5000)])
def test_without_a_readable_block_the_guide_is_null(folder, content):
    if content:
        folder.write(GUIDE, content)
    answer = parsed(folder, status=1)
    assert (answer["guide"], len(answer["diagnostics"])) == (None, 1)


def test_an_ignored_and_an_unclosed_block(folder):
    folder.write("ignored.md", block("- a").replace(">", " ignore=true>", 1))
    assert parsed(folder, "ignored.md")["guide"]["ignored"] is True
    folder.write("open.md", f"{OPENER}\n- a\n")
    assert parsed(folder, "open.md", status=1)["guide"]["closer"] is None


def test_text_lists_each_path_with_its_comment(folder):
    folder.guide("- src/ # code", "  - a[.h, .c] # the parser", "  - ...", "- b")
    assert folder.ok("parse") == "src/ # code\nsrc/a.h # the parser\nsrc/a.c # the parser\nb\n"


@settings(max_examples=150)
@given(strategies.body)
def test_any_block_fits_the_schema_and_agrees_with_the_library(lines):
    guide = navguide.parse(block(*lines)).guide
    data = guide_object(guide) if guide.opener else None
    VALIDATOR.validate({"version": 1, "file": "", "root": "", "guide": data, "diagnostics": []})
    rows = data["lines"] if data else []
    assert [path["path"] for row in rows for path in row["paths"]] == [
        path for path, _, _ in guide.paths()
    ]
    assert [text_at(row, row["comment_span"]) for row in rows] == [row["comment"] for row in rows]

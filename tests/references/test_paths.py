import pytest

from tests.references.linting import faults, fixed


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("`src/db.py`", "`lib/store.py`"),
        ("SQL is in src/db.py.", "SQL is in lib/store.py."),
        ("(**./src/db.py**)", "(**./lib/store.py**)"),
        ("# The src/db.py module", "# The lib/store.py module"),
        ("`src\\db.py`", "`lib\\store.py`"),
        ("`src/db.py::test_it`", "`lib/store.py::test_it`"),
        ("`db.py`", "`store.py`"),
        ("@src/db.py", "@lib/store.py"),
        ("`@src/db.py`", "`@lib/store.py`"),
        ("#[[file:src/db.py]]", "#[[file:lib/store.py]]"),
        ("[db.py](/src/db.py?raw=1)", "[store.py](/lib/store.py?raw=1)"),
        ("[`src/db.py`](mdc:src/db.py)", "[`lib/store.py`](mdc:lib/store.py)"),
        ('<img alt="x" src="src/db.py">', '<img alt="x" src="lib/store.py">'),
        ("[a][b]\n\n[b]: <src/db.py> 'T'", "[a][b]\n\n[b]: <lib/store.py> 'T'"),
        ("> - a\n>\n>   `src/db.py`", "> - a\n>\n>   `lib/store.py`"),
        ("```sh\ntool --in='x' 'src/db.py' >o\n```", "```sh\ntool --in='x' 'lib/store.py' >o\n```"),
        ("For example, `src/db.py`.", "For example, `lib/store.py`."),
        ("Edit `src/db.py`; it was never easy.", "Edit `lib/store.py`; it was never easy."),
        ("\ufeff`src/db.py`\r\né `src/db.py`\r\n", "\ufeff`lib/store.py`\r\né `lib/store.py`\r\n"),
    ],
)
def test_a_path_keeps_its_spelling(repo, before, after):
    repo.add("src/db.py", "src/main.py").write("CLAUDE.md", before).commit()
    assert faults(repo) == []
    repo.move("src/db.py", "lib/store.py").commit()
    assert {each.partition(":")[2] for each in faults(repo)} == {"missing-path"}
    assert fixed(repo) == after


def test_what_never_claimed_to_be_here(repo):
    repo.add("src/app.ts", "src/util/dates.ts", "packages/kit/a.ts", "docs/guide.md")
    text = """
`dist/a.js`, `.env`, `~/.config/a.toml`, `/api/users`, `@kit/core`, and/or CI/CD, Node.js.

`src/<name>.ts`, `src/MyThing.ts`, `src/[id].ts`, `src/path/to/a.ts`, `../other/a.ts`.

Create `src/users.ts`. Put it in your `src/index.ts`. `src/local.ts` is optional.

`util/dates.ts`, `dates.ts`, `src/util/dates`, `src/app.js`. Ask @team or me@example.com.

[a](url) [b](/docs/guide) [c](../../issues) [d](docs/guide.html) [`src/x.ts`](https://a.invalid/x)

<!-- `src/hidden.ts` [a](b.md) -->

```sh
mkdir src/made && cp src/app.ts src/copy.ts && tsc -o src/out.js > src/log.txt
```
"""
    repo.write(".gitignore", "dist/\n").write("CLAUDE.md", text).commit()
    assert faults(repo) == []


def test_a_deleted_path_is_an_error_unless_the_sentence_came_to_say_so(repo):
    repo.add("a/one.py", "a/two.py", "a/three.py", "a/z.py")
    lines = ["Deleted users are in `a/one.py`.", "See `a/two.py`.", "Files such as `a/three.py`."]
    repo.write("CLAUDE.md", "\n\n".join(lines)).commit()
    repo.remove("a/one.py", "a/two.py", "a/three.py")
    repo.write("CLAUDE.md", "\n\n".join(lines).replace("See", "We removed")).commit()
    assert faults(repo) == ["1:missing-path"]


def test_a_path_written_after_its_rename_is_only_offered_a_repair(repo):
    repo.add("a/one.py").commit().move("a/one.py", "a/two.py").commit()
    repo.write("CLAUDE.md", "See `a/one.py`.").commit()
    assert (faults(repo), fixed(repo)) == (["1:missing-path?"], "See `a/one.py`.")


def test_a_path_that_went_on_another_branch(repo):
    repo.add("a/one.py", "a/z.py").commit().git("branch", "docs")
    repo.remove("a/one.py").commit().git("checkout", "docs")
    repo.write("CLAUDE.md", "See `a/one.py`.").commit().git("merge", "main", "-m", "Merge")
    assert faults(repo) == ["1:missing-path"]


def test_history_is_followed_into_a_copy(repo):
    repo.add("a/one.py", "a/z.py").write("CLAUDE.md", "See `a/one.py`.").write("AGENTS.md", "Hi")
    repo.commit().remove("a/one.py").commit()
    repo.write("AGENTS.md", "Hi\n\nSee `a/one.py`.").write("CLAUDE.md", "@AGENTS.md").commit()
    assert faults(repo) == ["3:missing-path"]


def test_a_document_that_moves_takes_its_links_along(repo):
    repo.add("src/a.py", "b.png").write("README.md", "[a](src/a.py) ![b](./b.png)").commit()
    repo.move("README.md", "docs/README.md").commit()
    assert fixed(repo, "docs/README.md") == "[a](../src/a.py) ![b](../b.png)"


def test_a_namesake_does_not_hide_a_rename(repo):
    repo.add("src/a.py", "demo/src/a.py").write("CLAUDE.md", "`src/a.py`").commit()
    assert fixed(repo.move("src/a.py", "src/b.py")) == "`src/b.py`"


def test_a_word_under_a_named_directory(repo):
    repo.add("pkg/Net/a.swift", "pkg/Db/b.swift")
    repo.write("CLAUDE.md", "In `pkg/`:\n\n- **Net**: calls\n- **Other**: x").commit()
    assert "- **Web**: calls" in fixed(repo.move("pkg/Net", "pkg/Web").commit())


def test_a_name_alone_may_be_any_project_s_file(repo):
    repo.write("TOOL.md", "Be brief.").write(
        "README.md", "Write rules in a file, e.g. `TOOL.md`."
    ).commit()
    assert faults(repo.move("TOOL.md", "RULES.md").commit()) == []


def test_a_committed_document_in_an_ignored_directory(repo):
    repo.add("a/one.py").write(".cursor/rules/a.mdc", "`a/one.py` [b](mdc:a/b.py)").commit()
    repo.write(".gitignore", ".cursor/").move("a/one.py", "a/two.py").commit()
    assert faults(repo) == ["1:missing-path"] * 2


def test_a_new_name_never_becomes_a_command(repo):
    text = "```sh\nsh bin/run.sh\n```\n[a](bin/run.sh)"
    repo.add("bin/run.sh").write("CLAUDE.md", text).commit().move("bin/run.sh", "bin/a; b).sh")
    assert fixed(repo) == "```sh\nsh bin/run.sh\n```\n[a](bin/a;%20b%29.sh)"


def test_letter_case(repo):
    repo.add("docs/Guide.md").write("CLAUDE.md", "[a](docs/guide.md)\n`docs/GUIDE.md`")
    assert faults(repo) == ["1:case-mismatch", "2:case-mismatch?"]
    assert fixed(repo) == "[a](docs/Guide.md)\n`docs/Guide.md`"


@pytest.mark.parametrize(
    ("directive", "left"),
    [
        ("off", ["6:missing-path"]),
        ("allow a.md", ["4:missing-path", "6:missing-path"]),
        ("off file", []),
    ],
)
def test_directives(folder, directive, left):
    text = f"<!-- navguide: {directive} -->\n\n- [a](a.md)\n- [b](b.md)\n\n[c](c.md)"
    assert faults(folder.write("CLAUDE.md", text)) == left


def test_a_directive_gives_the_base(repo):
    text = "<!-- navguide: base=web -->\nSee `src/view.ts`."
    assert faults(repo.add("web/src/views.ts").write("CLAUDE.md", text)) == ["2:missing-path?"]

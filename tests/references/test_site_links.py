import pytest

from navguide.checks.model import Document
from navguide.core.edits import applied
from navguide.references.checker import ReferenceChecker
from navguide.repo.repository import Repository
from navguide.repo.snapshot import MemorySnapshot
from tests.references.linting import faults

SITES = {
    "VitePress": (".vitepress/config.ts", "export default {srcDir: 'src'}", "src", "/guide/b.html"),
    "Hugo": ("hugo.toml", "baseURL = '/'", "content", "../b/"),
    "Jekyll": ("_config.yml", "title: Kite", "pages", "/pages/guide/b.html"),
    "mdBook": ("book.toml", "[book]\nsrc = 'text'", "text", "b.html"),
    "Starlight": ("astro.config.mjs", "starlight()", "src/content/docs", "/guide/b/"),
    "Mintlify": ("docs.json", '{"navigation": []}', "en", "/en/guide/b"),
    "Nextra": ("next.config.mjs", "nextra()", "content", "/guide/b"),
    "Fumadocs": ("source.config.ts", "defineDocs()", "content/docs", "/docs/guide/b"),
    "DocFX": ("docfx.json", "{}", "articles", "b.html"),
    "GitBook": (".gitbook.yaml", "root: ./text/", "text", "b"),
    "Docsify": ("index.html", "window.$docsify = {}", "en", "/en/guide/b"),
}


@pytest.mark.parametrize("generator", SITES)
def test_an_address_holds_until_its_page_goes(repo, generator):
    settings, content, pages, address = SITES[generator]
    folder = f"site/{pages}/guide"
    repo.write(f"site/{settings}", content)
    repo.write(f"{folder}/a.md", f"[b]({address}#one-two)\n\n[c](/built/)\n\n[d](never.md)\n")
    repo.write(f"{folder}/b.md", "# One & two\n")
    repo.commit()
    assert faults(repo) == ["5:missing-path"]
    repo.remove(f"{folder}/b.md")
    repo.commit()
    assert faults(repo) == ["1:missing-path", "5:missing-path"]


def test_a_rename_in_an_editor_keeps_the_form_of_an_address():
    page = Document("docs/a.mdx", "[b](/b) [b](./b)\n")
    files = {"docs/docs.json": '{"navigation": []}', page.path: page.text, "docs/b.mdx": "# B\n"}
    contents = {path: text.encode() for path, text in files.items()}
    repository = Repository(MemorySnapshot(contents=contents))
    edits = ReferenceChecker(reads_source=False).edits_for_renames(
        page, repository, lambda path: "docs/new/c.mdx" if path == "docs/b.mdx" else path
    )
    assert applied(page.text, edits) == "[b](/new/c) [b](./new/c)\n"

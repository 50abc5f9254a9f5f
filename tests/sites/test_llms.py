import pytest

from navguide import sites


def urls(folder, *lines):
    pages = folder.write("llms.txt", "\n".join(lines)).json("site", "list", "llms.txt")["pages"]
    return [page["url"] for page in pages]


@pytest.mark.parametrize("other", ["https://github.com/acme/acme", "https://other.test/x"])
@pytest.mark.parametrize("own", ["https://acme.test/start", "/start"])
def test_a_leading_link_to_another_site_drops_no_page(folder, other, own):
    assert urls(folder, "# Acme", f"- [Source]({other})", f"- [Start]({own})") == [own]
    assert "2:site-irregularity" in folder.faults("site", "check", "llms.txt")


def test_every_way_to_write_an_entry(folder):
    lines = ["+ [A](/a)", "", "1. **[B](/b)**: bold", '2) [*C*](/c "Title")', "- [D](/d?v=1#top)"]
    lines += ["  - [E](</e f>) — wrapped", "    note", "- [D](/d#end)", "```", "- [X](/x)", "```"]
    assert urls(folder, *lines) == ["/a", "/b", "/c", "/d?v=1#top", "/e%20f", "/d#end"]
    pages = [page for _, page in sites.read("\n".join(lines)).pages()]
    assert [(page.title, page.description) for page in pages[1:5]] == [
        ("B", "bold"),
        ("C", "Title"),
        ("D", ""),
        ("E", "wrapped note"),
    ]
    assert folder.faults("site", "check", "llms.txt") == []


def test_build_takes_the_pages_below_its_url(folder):
    folder.write("llms.txt", "# Acme\n- [Start](start.md)\n- [Blog](../blog.md)\n")
    folder.ok("site", "build", "llms.txt", "--url", "https://acme.test/docs", "-o", "out")
    assert "(https://acme.test/docs/start.md)" in folder.read("out/llms.txt")
    assert "docs/blog" not in folder.read("out/llms.txt")

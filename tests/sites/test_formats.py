import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navguide import NavguideError, grammar_text, sites
from navguide.sites.model import METHODS, PAGE_TYPES
from tests.guide.strategies import run_of
from tests.support import brief

SCHEMA = jsonschema.Draft202012Validator(json.loads(grammar_text("site.schema.json")))
AWKWARD = [*"a []|&<>\n\t\"'`\\(){}*_—é", "&amp;", " (2 pages)", " {guide}", "Navigation Guide"]
text = run_of(*AWKWARD, "#", least=1, most=4)
path = run_of(*AWKWARD, "/", most=3).map("/{}".format)


def shaped(described=True, **required):
    return st.fixed_dictionaries(required, optional={"description": text} if described else {})


pages = st.lists(
    shaped(
        path=path, title=text, type=st.sampled_from(PAGE_TYPES), method=st.sampled_from(METHODS)
    ),
    max_size=2,
)
part = {"name": text, "page_count": st.integers(0, 2000), "pages": pages}
names = st.lists(text, min_size=2, max_size=3, unique=True)
indexes = st.fixed_dictionaries(
    {
        "agents_txt_version": st.just("0.2"),
        "site": shaped(
            name=text,
            url=st.just("https://a.test/x_"),
            total_pages=st.integers(0, 9),
            last_updated=st.just("2026-01-31"),
        ),
        "sections": st.lists(
            shaped(**part, path_prefix=path, subsections=st.lists(shaped(**part), max_size=2)),
            min_size=1,
            max_size=2,
        ),
    },
    optional={
        "sdk_pattern": shaped(
            sdks=names,
            pages_per_sdk=st.integers(1, 3),
            url_template=path.map(lambda stem: stem.replace("\n", "") + "{sdk}/{endpoint}"),
            endpoint_paths=names,
        ),
        "navigation": st.dictionaries(text, text | st.lists(text, max_size=2), max_size=2),
    },
)


@settings(max_examples=150)
@given(indexes)
def test_json_xml_and_markdown_hold_any_valid_index(shape):
    SCHEMA.validate(shape)
    index = sites.read(json.dumps(shape))
    for name in ("json", "xml", "md"):
        written = sites.write(index, name)
        assert (sites.read(written.text), written.losses) == (index, [])
    SCHEMA.validate(json.loads(sites.write(index, "json").text))
    assert len(sites.read(sites.write(index, "txt").text).sections) <= len(index.sections)


TXT = """# agents.txt v0.2
# Total: 7 pages | Last updated: 2026-01-31
SITE: Acme
URL: https://acme.test/docs
PAGES: 7
== SECTIONS ==
[API [v2]] 7 pages | prefix=/docs/api/
   | type=overview
  # Basics (2)
  rate-limits | type=api-reference — How often
  /docs/api/single-sign-on | type=guide
  TEMPLATE sdk={go,csharp}
    {sdk}/orders | type=api-hub
    {sdk}/orders/create | type=api-endpoint
== NAVIGATION ==
INTENT MAP:
  calls → API [v2]
"""


def test_txt():
    index = sites.read("\ufeff" + TXT.replace("\n", "\r\n"))
    assert [page.path.removeprefix("/docs/api/") for _, page in index.pages()][:4] == [
        *("", "rate-limits", "single-sign-on", "go/orders")
    ]
    assert sites.read(sites.write(index, "txt").text) == index
    titled = sites.read(sites.write(index, "json").text)
    assert [each.found for each in sites.write(titled, "txt").losses] == ["no room for 3 titles"]


@pytest.mark.parametrize(
    "source",
    [
        "agents.txt v0.2 | A | https://a.test | 1 pages | 2026-01-31\nSECTIONS\n"
        "Guides (1 page) — /g\n/g/x — X\nNAVIGATION\nstart -> Guides\n",
        "# agents.txt v0.2 — A\n**Site:** https://a.test\n## Sections\n"
        "|Section|Pages|Path Prefix|\n|-|-|-|\n|Guides|1|`/g`|\n### Guides\n"
        "| Path | Title | Type |\n|-|-|-|\n| /g/x | X | guide |\n",
        "# A\n> About\n## Guides\n- [X](https://a.test/g/x): note\n- [Y](https://b.test/y)\n",
    ],
)
def test_other_layouts(source):
    index = sites.read(source)
    assert (index.name, [(n, index.url_of(p.path)) for n, p in index.pages()]) == (
        "A",
        [("Guides", "https://a.test/g/x")],
    )


def test_a_table_row_that_is_never_closed():
    name = "a" * 19_000 + "\\|"
    text = f"---\nformat: markdown\n---\n|Pages|Base Path|Section|\n|0|/|{name}\n"
    assert sites.read(text).sections[0].name == name.replace("\\", "")


@pytest.mark.parametrize("name", ["json", "xml", "md", "txt"])
def test_a_catalogue(name):
    entry = sites.DocumentationSet(
        "A", "https://a.test", 3, 1, (("json", "/a/agents.json"),), "/a/"
    )
    catalogue = sites.Index("All", "https://all.test", "2026-01-31", 3, sets=(entry,))
    assert sites.read(sites.write(catalogue, name).text) == catalogue


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("PAGES: 7", "PAGES: 8", ["1:wrong-count"]),
        ("type=guide", "type=howto", ["11:bad-page-type"]),
        ("/docs/api/single-sign-on", "go/orders", ["12:duplicate-page"]),
        ("/docs/api/single", "/else/single", ["11:site-irregularity"]),
        ("→ API [v2]", "→ /docs/gone", ["17:dangling-hint"]),
        ("2026-01-31", "yesterday", ["1:bad-site-index"]),
    ],
)
def test_check(old, new, expected):
    assert brief(sites.check(TXT.replace("test/docs", "test").replace(old, new))) == expected


@pytest.mark.parametrize(
    ("question", "ending"),
    [
        ("Where are the rate limts?", "rate-limits"),
        ("SSO", "single-sign-on"),
        ("create an order in C#", "csharp/orders/create"),
        ("ratelimits page", "rate-limits"),
    ],
)
def test_find(question, ending):
    assert sites.find(sites.read(TXT), question)[0].url == f"https://acme.test/docs/api/{ending}"


@pytest.mark.parametrize(
    "source",
    [
        '<!DOCTYPE a [<!ENTITY x "y">]><agents version="&x;"/>',
        '{"a":' * 100_000,
        "<html>Not found</html>",
        json.dumps(
            {
                "sections": [{}],
                "sdk_pattern": dict.fromkeys(["sdks", "endpoint_paths"], ["a"] * 999),
            }
        ),
    ],
    ids=range(4),
)
def test_refusals(source):
    with pytest.raises(NavguideError):
        sites.read(source)

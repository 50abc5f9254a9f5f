import gzip
import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from navguide.sites.serve import MEDIA_TYPES
from tests.servers.test_mcp import call_tools
from tests.sites.test_formats import TXT
from tests.support import NAVGUIDE, posix_only

BUILD = ("site", "build", "docs", "--url", "https://acme.test", "-o", "public")


@pytest.fixture
def built(folder):
    folder.write("docs/index.md", "# Acme *Docs*\n").write(
        "docs/guides/vision.md", "Seeing [things]\n===\n"
    )
    folder.write("docs/faq.md", "\ufeff---\r\ntitle: 'Q & A'\r\ntype: tutorial\r\n---\r\n")
    folder.write("docs/api/ping.md", "```\nPUT /v1/ping\n```\n")
    folder.add(
        *(
            f"docs/api/{sdk}/orders{end}.md"
            for sdk in ("go", "php")
            for end in ("", "/list", "/create")
        )
    )
    folder.ok(*BUILD, "--nginx", "snippet.conf", env={"SOURCE_DATE_EPOCH": "0"})
    return folder


def test_build(built, snapshot):
    assert built.read("public/.well-known/agents.md") == snapshot
    assert (
        built.ok(*BUILD, "--check") == built.ok("site", "check", "public", "--pages", "docs") == ""
    )
    assert (
        len(built.json("site", "list", "public", "--sdk", "go", "--type", "api-endpoint")["pages"])
        == 2
    )
    (built / "docs/faq.md").unlink()
    assert set(built.faults(*BUILD, "--check")) == {"-:would-change"}
    name = "public/.well-known/agents.txt"
    built.write(name, built.read(name).replace("type=guide", "type=overview"))
    codes = [
        each.partition(":")[2]
        for each in built.faults("site", "check", "public", "--pages", "docs")
    ]
    assert codes == ["missing-path", "formats-disagree"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in/a/index.html", '<title>x</title><h1>A<a class="headerlink">¶</a></h1>'),
        (
            "in",
            "<urlset><url><loc>https://acme.test/v2/a/</loc></url><url><loc>https://b.test/v2/b</loc></url></urlset>",
        ),
        ("in", "# Acme\n## Docs\n- [A](https://acme.test/v2/a/)\n"),
    ],
)
def test_other_sources(folder, name, content):
    folder.write(name, content).ok(
        "site", "build", "in", "--url", "https://acme.test/v2", "-o", "out"
    )
    (page,) = folder.json("site", "list", "out")["pages"]
    assert (page["url"], page["title"]) == ("https://acme.test/v2/a/", "A")


def test_convert_and_grade(built):
    done = built.run("site", "convert", "public", "--to", "llms")
    assert (done.stdout, "[conversion-loss]" in done.stderr) == (
        built.read("public/llms.txt"),
        True,
    )
    built.write("q.jsonl", '{"query": "seeing", "path": "/guides/vision"}\n\n')
    options = ("--reference", "public", "--queries", "q.jsonl")
    assert "Grade A, 100.0%. Worked out by rule" in built.ok("site", "grade", "public", *options)
    assert built.json("site", "grade", "public/.well-known/agents.txt", *options)["percent"] == 70


def test_mcp_knows_only_configured_sites(built):
    calls = [("find_site_page", {"site": site, "text": "vision"}) for site in ("acme", "public")]
    found, refused = call_tools(built, calls, "--site", "acme=public")
    assert (found["results"][0]["path"], "the sites are" in refused) == ("/guides/vision", True)


def assert_well_served(folder, base):
    for name, kind in MEDIA_TYPES.items():
        answer = httpx.get(f"{base}/{name}")
        assert answer.text == folder.read(f"public/{name}")
        assert answer.headers["content-type"] == f"{kind}; charset=utf-8"
        assert answer.headers["access-control-allow-origin"] == "*"
    assert folder.ok("site", "check", base) == ""


def test_preview(built):
    line = [NAVGUIDE, "site", "serve", built / "public", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert_well_served(built, server.stdout.readline().split()[-1])
        finally:
            server.terminate()


@pytest.mark.outside
def test_the_snippet_in_nginx(built):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    temporary = "".join(
        f"{k}_temp_path tmp;" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    # As root, nginx looks up its built-in group, which not every system has.
    user = f"user {built.path.owner()} {built.path.group()};"
    process = f"{user} daemon off; master_process off; pid pid; events {{}}"
    site = f"server {{ listen 127.0.0.1:{port}; root public; include snippet.conf; }}"
    built.write(
        "nginx.conf",
        f"{process} http {{ access_log off; {temporary} {site} }}",
    )
    with subprocess.Popen(
        ["nginx", "-e", "stderr", "-p", built.path, "-c", built / "nginx.conf"]
    ) as server:
        try:
            while server.poll() is None and not (built / "pid").exists():
                time.sleep(0.02)
            assert_well_served(built, f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


@contextmanager
def host(answer):
    """`answer` gives a status, headers and body for a path, or None to hang up."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path.removeprefix("/.well-known/"))
            if reply := answer(asked):
                self.send_response(reply[0])
                for header in reply[1].items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(reply[2])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_discovery(folder):
    replies = [None, (200, {}, b"<!DOCTYPE html>"), (200, {}, b"{"), (404, {}, b"")]
    replies += [(302, {"Location": "/moved"}, b""), (200, {}, TXT.encode())]
    with host(lambda asked: replies[len(asked) - 1]) as (base, asked):
        assert folder.ok("site", "find", base, "rate").startswith("https://acme.test/docs/api/rate")
    assert asked == [
        "agents.json",
        "agents.json",
        "agents.md",
        "agents.xml",
        "agents.txt",
        "/moved",
    ]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (
            lambda: (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(40 << 20), 1)),
            "larger than",
        ),
        (lambda: (302, {"Location": "/again"}, b""), "redirects more"),
    ],
)
def test_limits(folder, reply, cause):
    with host(lambda _: reply()) as (base, _):
        assert (
            cause
            in json.loads(folder.run("site", "list", base, "--json").stdout)["diagnostics"][0][
                "message"
            ]
        )


@posix_only
def test_whatever_build_writes_passes_check(folder):
    for name in ("index", "a|b", "c|d/e", "100%", "a%20b", "q?#", "end ", "[x] (y)", "é{z}"):
        folder.write(f"docs/{name}.md", "# Title\n")
    folder.ok("site", "build", "docs", "--url", "https://acme.test", "-o", "out")
    assert folder.faults("site", "check", "out", "--pages", "docs") == []

import gzip
import threading
import tracemalloc
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from navguide import NavguideError
from navguide.app.sites import open_index


@pytest.fixture
def host(monkeypatch):
    for name in ("ALL_PROXY", "HTTP_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = server.files.get(self.path, (404, b""))
            self.send_response(status)
            if body.startswith(b"\x1f\x8b"):
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_failing_server_is_named(folder, host):
    host.files["/.well-known/agents.json"] = (503, b"")
    assert "503 Service Unavailable" in folder.run("site", "list", host.url).stderr


def test_a_file_with_a_query_and_relative_links(folder, host):
    host.files["/docs/llms.txt?v=1"] = (200, gzip.compress(b"# Acme\n- [Start](start)\n"))
    (page,) = folder.json("site", "list", f"{host.url}/docs/llms.txt?v=1")["pages"]
    assert page["url"] == f"{host.url}/docs/start"


def test_a_compressed_reply_is_stopped_at_the_limit(host):
    host.files["/llms.txt"] = (200, gzip.compress(bytes(200 << 20)))
    tracemalloc.start()
    with pytest.raises(NavguideError, match="larger than 32 MiB"):
        open_index(f"{host.url}/llms.txt")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 56 << 20


@pytest.mark.parametrize("scheme", ["socks5", "socks4"])
def test_a_proxy_that_does_not_work_is_one_line(folder, host, scheme):
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as closed:
        proxy = f"{scheme}://127.0.0.1:{closed.server_port}"
    done = folder.run("site", "list", host.url, env={"ALL_PROXY": proxy})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)

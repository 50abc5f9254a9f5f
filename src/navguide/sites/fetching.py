"""Fetches an index over HTTP, within limits, from the host given and wherever that redirects."""

import re
import time
from collections.abc import Iterator
from urllib.parse import urljoin

import httpx

from navguide import __version__
from navguide.core.errors import NavguideError
from navguide.sites.formats import MOST_BYTES, PUBLISHED

_WAIT_SECONDS, _WHOLE_SECONDS = 10, 30
_MOST_REDIRECTS = 5


def candidates(url: str) -> Iterator[str]:
    """The URL itself if it names a file; otherwise the places to look, in order."""
    if re.search(r"/[^/]+/[^/]*\.(?:json|md|xml|txt)$", url):
        yield url
        return
    yield from (f"{url.rstrip('/')}/.well-known/agents.{ending}" for ending in PUBLISHED)
    yield f"{url.rstrip('/')}/agents.txt"


def fetch(url: str) -> bytes | None:
    """None unless the answer is a 200 that is no HTML page. A network error is retried once."""
    headers = {"User-Agent": f"navguide/{__version__}", "Accept-Encoding": "gzip"}
    with httpx.Client(headers=headers, timeout=_WAIT_SECONDS) as client:
        try:
            try:
                return _fetch(client, url)
            except httpx.TransportError:
                return _fetch(client, url)
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise NavguideError(f"cannot fetch {url}: {error or 'no answer in time'}") from None


def _fetch(client: httpx.Client, url: str) -> bytes | None:
    deadline = time.monotonic() + _WHOLE_SECONDS
    # httpx's own following would read each redirect's body, however large.
    for _ in range(_MOST_REDIRECTS + 1):
        with client.stream("GET", url) as response:
            if response.has_redirect_location:
                url = urljoin(url, response.headers["location"])
                continue
            if response.status_code != 200:
                return None
            if "," in response.headers.get("content-encoding", ""):
                raise ValueError("it is compressed more than once")
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MOST_BYTES:
                    raise ValueError(f"it is larger than {MOST_BYTES >> 20} MiB")
                if time.monotonic() > deadline:
                    raise ValueError(f"it takes longer than {_WHOLE_SECONDS} seconds")
            return (
                None
                if re.search(rb"(?i)^\W*(?:doctype html|html\b|head\b)", body[:200])
                else bytes(body)
            )
    raise ValueError(f"it redirects more than {_MOST_REDIRECTS} times")

"""Thirty model-written questions, fixed before any was tried, on the manuals of HTTPX and Flask."""

from tests.benchmarks.histories import CLONES, check_out
from tests.benchmarks.measure import needs

QUESTIONS = {
    "encode+httpx": {
        "how do I send a JSON body": "quickstart",
        "upload a file in a multipart form": "quickstart clients",
        "route requests through a SOCKS proxy": "proxies",
        "turn off certificate verification": "ssl",
        "the request takes too long, how do I limit it": "timeouts",
        "maximum number of connections in the pool": "resource-limits",
        "run a function on every response": "event-hooks",
        "call my ASGI app directly in tests": "transports",
        "use with asyncio or trio": "async",
        "digest auth": "authentication quickstart",
        "what is different from the requests library": "compatibility",
        "which errors can be raised": "exceptions",
        "detect the character set automatically": "text-encodings",
        "show download progress": "clients",
        "NO_PROXY": "environment_variables",
    },
    "pallets+flask": {
        "how do I return a custom 404 page": "errorhandling",
        "split a large application into components": "blueprints packages",
        "load settings from environment variables": "config",
        "run background tasks": "celery async-await",
        "accept a file from the user": "fileuploads quickstart",
        "protect against cross-site scripting": "web-security",
        "add my own command to the flask command": "cli",
        "write a test that logs in": "testing tests",
        "the app is behind a reverse proxy and sees the wrong address": "proxy_fix",
        "register a Jinja filter": "templating",
        "send a large response piece by piece": "streaming",
        "class-based views for a REST API": "views",
        "show a message on the next page": "flashing quickstart",
        "email errors to the admins": "logging",
        "address already in use": "server",
    },
}


def run(scratch):
    right = 0
    for name, questions in QUESTIONS.items():
        folder = check_out(scratch.sub(name), needs(CLONES / name / "repo"), "origin/HEAD")
        folder.ok("site", "build", "docs", "--url", "https://docs.test", "--output", "public")
        for question, pages in questions.items():
            found = folder.json("site", "find", "public", question, "--top", 3)["results"]
            names = [
                each["path"].rstrip("/").removesuffix(".html").rpartition("/")[2] for each in found
            ]
            right += (is_found := bool(set(names) & set(pages.split())))
            if not is_found:
                print(f"missed: {question}: {names}")
    print(f"the right page is in the first three for {right} of 30; target 24")

"""Just enough of an editor to drive the real server process."""

import itertools
import json
import queue
import subprocess
import threading

from navguide.core.text import lines_with_ends
from tests.support import GUIDE, NAVGUIDE


class Editor:
    def __init__(self, folder, encoding="utf-16", capabilities=None, program=(NAVGUIDE,)):
        self.folder = folder
        self.process = subprocess.Popen(
            [*program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder / ".."
        )
        self.inbox = queue.Queue()
        self.texts = {}
        threading.Thread(target=self._listen, daemon=True).start()
        capabilities = (
            capabilities
            if capabilities is not None
            else {
                "textDocument": {
                    "hover": {"contentFormat": ["markdown"]},
                    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
                    "codeAction": {"isPreferredSupport": True},
                },
                "general": {"positionEncodings": [encoding]},
                "workspace": {"fileOperations": {"willRename": True}},
            }
        )
        self.offers = self.request("initialize", capabilities=capabilities)["capabilities"]
        self.send("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.request("shutdown")
        self.send("exit")
        assert self.process.wait(30) == 0

    def _listen(self):
        stream = self.process.stdout
        while header := stream.readline():
            while stream.readline().strip():
                pass
            self.inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))

    def send(self, method, identity=(), **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params or None, **dict(identity)}
        body = json.dumps(message | ({"params": {}} if method == "initialized" else {})).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, **params):
        self.send(method, {"id": 1}, **params)
        answer = self.inbox.get(timeout=60)
        assert "result" in answer, answer
        return answer["result"]

    def uri(self, name=GUIDE):
        return (self.folder / name).as_uri()

    def type(self, text, name=GUIDE):
        document = {"uri": self.uri(name), "version": 1}
        if name in self.texts:
            self.send(
                "textDocument/didChange", textDocument=document, contentChanges=[{"text": text}]
            )
        else:
            self.send(
                "textDocument/didOpen",
                textDocument=document | {"text": text, "languageId": "markdown"},
            )
        self.texts[name] = text
        return self

    def diagnostics(self):
        return self.inbox.get(timeout=60)["params"]["diagnostics"]

    def faults(self):
        return [
            f"{each['range']['start']['line'] + 1}:{each['code']}" for each in self.diagnostics()
        ]

    def ask(self, feature, line=1, character=0, name=GUIDE, **params):
        position = {"line": line - 1, "character": character}
        return self.request(
            f"textDocument/{feature}",
            textDocument={"uri": self.uri(name)},
            **{"position": position, "range": {"start": position, "end": position}, **params},
        )


def applied(text, edits):
    """For ASCII text."""
    starts = [0, *itertools.accumulate(map(len, lines_with_ends(text)))]

    def offset(edit, end):
        return starts[edit["range"][end]["line"]] + edit["range"][end]["character"]

    for edit in sorted(edits, key=lambda each: offset(each, "start"))[::-1]:
        text = text[: offset(edit, "start")] + edit["newText"] + text[offset(edit, "end") :]
    return text

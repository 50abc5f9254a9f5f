"""A scripted model on loopback. It speaks the streaming API of each of the four agents."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    """A turn in which the model calls a tool. Any other turn is a plain string."""

    tool: str
    arguments: dict


def named(*events):
    return [f"event: {event['type']}\ndata: {json.dumps(event)}" for event in events]


def anthropic(turn, number):
    is_call = isinstance(turn, Call)
    if is_call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": turn.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(turn.arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn}
    tokens = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted"}
    ending = {"stop_reason": "tool_use" if is_call else "end_turn"}
    return named(
        {"type": "message_start", "message": message | {"content": [], "usage": tokens}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": ending, "usage": tokens},
        {"type": "message_stop"},
    )


def openai_responses(turn, number):
    if isinstance(turn, Call):
        item = {"type": "function_call", "call_id": f"call_{number}", "name": turn.tool}
        item["arguments"] = json.dumps(turn.arguments)
    else:
        item = {"type": "message", "id": f"msg_{number}", "role": "assistant"}
        item["content"] = [{"type": "output_text", "text": turn}]
    response = {"id": f"resp_{number}"}
    return named(
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    )


def openai_chat(turn, number):
    if isinstance(turn, Call):
        function = {"name": turn.tool, "arguments": json.dumps(turn.arguments)}
        call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        delta, reason = {"tool_calls": [call]}, "tool_calls"
    else:
        delta, reason = {"content": turn}, "stop"
    choice = {"index": 0, "delta": {"role": "assistant"} | delta, "finish_reason": reason}
    chunk = {"id": f"chat_{number}", "object": "chat.completion.chunk", "model": "scripted"}
    return [f"data: {json.dumps(chunk | {'created': 0, 'choices': [choice]})}", "data: [DONE]"]


def gemini(turn, number):
    part = {"text": turn}
    if isinstance(turn, Call):
        part = {"functionCall": {"name": turn.tool, "args": turn.arguments}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return [f"data: {json.dumps({'candidates': [candidate]})}"]


STREAMS = {
    "/messages": anthropic,
    "/responses": openai_responses,
    "/chat/completions": openai_chat,
    ":streamGenerateContent": gemini,
}
"""By the end of a request's path, the function that gives the answer's server-sent events."""


class ScriptedModel(ThreadingHTTPServer):
    """`script` gets the agent's requests so far, and returns the next turn."""

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests = script, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def turn(self, request):
        if not request.get("tools"):  # A side request, such as for the conversation's title.
            return "Fine."
        self.requests.append(request)
        return self.script(self.requests)


class Handler(BaseHTTPRequestHandler):
    timeout = 30

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        stream = next((stream for end, stream in STREAMS.items() if path.endswith(end)), None)
        if stream is None:
            self.send_error(404)
            return
        events = stream(self.server.turn(request), len(self.server.requests))
        body = "".join(f"{event}\n\n" for event in events).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        """Stay quiet."""

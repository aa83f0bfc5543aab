"""A real HTTP server on loopback, with answers that each test scripts."""

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None  # close the connection after this many bytes
    stall: bool = False  # send the headers, then nothing


class LoopbackServer:
    def __init__(self):
        self.requests = []  # (path, headers)
        self._replies = {}
        self._closing = threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                outer._answer(self)

            def log_message(self, *_arguments):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.handle_error = lambda *_arguments: None  # clients hang up on purpose

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def url(self, path):
        return f"http://127.0.0.1:{self._http.server_port}{path}"

    def serve(self, path, *replies):
        """Answer `path` with each reply in turn, and with the last one from then on. Returns its address."""
        self._replies[path] = [Reply(reply) if isinstance(reply, bytes) else reply for reply in replies]
        return self.url(path)

    def _answer(self, request):
        self.requests.append((request.path, dict(request.headers)))
        replies = self._replies.get(request.path, [Reply(status=404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if "ETag" in reply.headers and request.headers.get("If-None-Match") == reply.headers["ETag"]:
            reply = Reply(status=304)
        request.send_response(reply.status)
        for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
            request.send_header(name, value)
        request.end_headers()
        if reply.stall:
            self._closing.wait(30)
        else:
            request.wfile.write(reply.body[: reply.cut_after])

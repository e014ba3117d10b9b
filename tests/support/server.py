"""A web server on loopback, which can be as unreliable as a real one."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


@contextmanager
def serving(folder, faults=(), ranges=True):
    """Give the server's URL, and the list of paths that it has been asked for, each with any range.

    The first requests get the `faults`: a status, alone or with the seconds of a `Retry-After`; "half" of
    what was asked; or "half, unstated", which also lacks a length.
    """
    asked = []
    faults = list(faults)

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(f"{self.path} {self.headers.get('Range', '')}".strip())
            fault = faults.pop(0) if faults else None
            path = Path(self.translate_path(self.path))
            if isinstance(fault, int | tuple):
                status, *wait = fault if isinstance(fault, tuple) else [fault]
                self.answer(status, b"", {"Content-Length": 0} | ({"Retry-After": wait[0]} if wait else {}))
            elif path.is_file():
                self.send_file(path.read_bytes(), fault)
            else:
                self.send_error(404)

        def send_file(self, content, fault):
            start = int(re.sub(r"\D", "", self.headers.get("Range", "0"))) if ranges else 0
            if start and start >= len(content):
                return self.send_error(416)
            rest = content[start:]
            headers = {} if fault == "half, unstated" else {"Content-Length": len(rest)}
            if start:
                headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
            return self.answer(206 if start else 200, rest[: len(rest) // 2] if fault else rest, headers)

        def answer(self, status, body, headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=partial(server.serve_forever, 0.01), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()

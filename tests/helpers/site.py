"""A plain file server for the static site, and requests as its page makes them."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

_SEND = """async ([path, body]) => {
    const { src } = document.querySelector("script[type=module]");
    const { send } = await import(new URL("transport.js", src));
    return JSON.stringify(await send(path, "lang=en", body, new AbortController().signal));
}"""


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if any(part in self.path for part in self.server.broken):
            self.send_error(503)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, handler=Files):
    """The server lists what it was `asked`, and fails the paths that hold a `broken` text."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        server.asked, server.broken = [], []
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a page may leave in the middle of a download
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def send(page, path, arguments):
    return json.loads(page.evaluate(_SEND, [path, json.dumps(arguments)]))

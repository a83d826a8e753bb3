"""Shows a built site on this computer."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from mastermind_kurs.language import tr


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, format: str, *args: Any) -> None:
        """A page load makes hundreds of requests, and none is of interest."""


def serve(folder: Path, port: int) -> None:
    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder))) as server:
        print(
            tr(
                "Die Seite läuft auf http://127.0.0.1:{port}/ – beenden mit Ctrl + C.",
                port=server.server_port,
            ),
            flush=True,
        )
        with suppress(KeyboardInterrupt):
            server.serve_forever()

"""The built site, on a plain static server on loopback."""

import functools
import json
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from harness.program import REPOSITORY

PREFIX = "some/course/"


@functools.cache
def build() -> None:
    """Unless STACKBOOK_WEB names a folder that has been built."""
    if "STACKBOOK_WEB" not in os.environ:
        subprocess.run([REPOSITORY / "kernel" / "browser" / "build"], check=True)


def assemble(notebooks: Path, site: Path) -> subprocess.CompletedProcess[str]:
    build()
    script = REPOSITORY / "install" / "website" / "assemble.py"
    command = [sys.executable, str(script), str(notebooks), str(site)]
    return subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8")


class Site:
    """Serves a site of these notebooks under a sub-path, with no header of its own."""

    def __init__(self, notebooks: Path, home: Path) -> None:
        self.folder = home / PREFIX
        assembled = assemble(notebooks, self.folder)
        assert assembled.returncode == 0, assembled.stderr
        settings = self.folder / "lite" / "jupyter-lite.json"
        exposing = json.loads(settings.read_text())
        exposing["jupyter-config-data"]["exposeAppInBrowser"] = True
        settings.write_text(json.dumps(exposing))

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_: Any) -> None:
                pass

        class Server(ThreadingHTTPServer):
            # JupyterLite asks for a hundred files at once.
            request_queue_size = 256

            def handle_error(self, *_: Any) -> None:
                """A browser that leaves a page hangs up in the middle of its files."""

        self._server = Server(("127.0.0.1", 0), functools.partial(Handler, directory=str(home)))
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/{PREFIX}"

    def link(self, **fields: object) -> str:
        """A link to the playground, as a tool would write it."""
        return f"{self.url}play/#{urlencode(fields, quote_via=quote)}"

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

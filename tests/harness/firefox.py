"""Debian's Firefox, driven over WebDriver BiDi, since Debian has no geckodriver."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import websocket

from harness.program import TIMEOUT, wait_until

KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Space": " ",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}
# Its chatter would end up among the benchmarks' tables.
STDERR = 2


class Firefox:
    """One headless window, working offline, with its profile in the empty folder `profile`."""

    def __init__(self, profile: Path) -> None:
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        assert program, "this test needs Firefox on PATH; tests/run installs it"
        (profile / "user.js").write_text('user_pref("general.smoothScroll", false);')
        options = ["--headless", "--offline", "--no-remote", "--remote-debugging-port", "0"]
        self._browser = subprocess.Popen([program, *options, "--profile", profile], stdout=STDERR)
        try:
            announcement = profile / "WebDriverBiDiServer.json"
            wait_until(lambda: announcement.exists() and announcement.stat().st_size)
            address = "ws://{ws_host}:{ws_port}/session".format(
                **json.loads(announcement.read_text())
            )
            self._socket = websocket.create_connection(address, TIMEOUT, suppress_origin=True)
            self._call("session.new", capabilities={})
            self._context = self._call("browsingContext.create", type="tab")["context"]
        except BaseException:
            self.close()
            raise

    def open(self, url: str) -> None:
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, body: str) -> Any:
        """What a JavaScript function with this body returns."""
        answer = self._call(
            "script.evaluate",
            expression=f"(async () => {{ {body} }})().then(JSON.stringify)",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x: int, y: int) -> None:
        actions = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self._call("input.performActions", context=self._context, actions=[mouse])

    def press(self, keys: str) -> None:
        """Presses keys together, named as Playwright names them: `Shift+Tab`."""
        values = [KEYS[name] for name in keys.split("+")]
        actions = [{"type": "keyDown", "value": value} for value in values]
        actions += [{"type": "keyUp", "value": value} for value in reversed(values)]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self._call("input.performActions", context=self._context, actions=[keyboard])

    def close(self) -> None:
        self._browser.terminate()
        self._browser.wait(TIMEOUT)

    def _call(self, method: str, **parameters: Any) -> Any:
        """No events are subscribed to, so the next message is the reply."""
        self._socket.send(json.dumps({"id": 0, "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

"""A client's side of the Debug Adapter Protocol, in the order that JupyterLab speaks it."""

from collections import deque
from typing import Any

from harness.kernel import Client, Json, Outcome, is_idle
from harness.program import TIMEOUT


class Debugger:
    """Attaches to a kernel. It reads all that is published, so run cells through it."""

    def __init__(self, kernel: Client) -> None:
        self.kernel = kernel
        self._published: list[Json] = []
        self._stops: deque[Json] = deque()
        self._cell = ""
        self.capabilities = self.ask("initialize", clientID="tests", adapterID="")
        self.ask("attach")

    def respond(self, command: str, **arguments: Any) -> Json:
        """The response to a request, once the kernel has said `idle` for it too."""
        content = {"type": "request", "seq": 7, "command": command, "arguments": arguments}
        request = self.kernel.send("debug_request", content, "control")
        response = self.kernel.reply(request, "control")
        assert (response["request_seq"], response["command"]) == (7, command)
        self._until_idle(request)
        return response

    def ask(self, command: str, **arguments: Any) -> Json:
        """The body of the response to a request that must succeed."""
        response = self.respond(command, **arguments)
        assert response["success"], response["message"]
        return dict(response["body"])

    def set_breakpoints(self, code: str, *lines: int) -> str:
        path = str(self.ask("dumpCell", code=code)["sourcePath"])
        self.ask("setBreakpoints", source={"path": path}, breakpoints=[{"line": n} for n in lines])
        return path

    def start(self, code: str, **options: Any) -> None:
        """Returns once the cell is running."""
        self._cell = self.kernel.client.execute(code, **options)
        while not any(m["msg_type"] == "execute_input" for m in self._about(self._cell)):
            self._read()

    def stop(self) -> Json:
        """Waits for the next `stopped` event, and gives its body."""
        while not self._stops:
            self._read()
        return self._stops.popleft()

    def move(self, command: str) -> tuple[str, int]:
        """Resumes, and gives the call and the line of the next stop."""
        self.ask(command, threadId=1)
        self.stop()
        return self.stack()[0]

    def frames(self) -> list[Json]:
        return list(self.ask("stackTrace", threadId=1)["stackFrames"])

    def stack(self) -> list[tuple[str, int]]:
        return [(frame["name"], frame["line"]) for frame in self.frames()]

    def scope(self, name: str, frame: int = 0) -> dict[str, Json]:
        scopes = self.ask("scopes", frameId=self.frames()[frame]["id"])["scopes"]
        return self.expand(next(scope for scope in scopes if scope["name"] == name))

    def expand(self, variable: Json) -> dict[str, Json]:
        body = self.ask("variables", variablesReference=variable["variablesReference"])
        return {each["name"]: each for each in body["variables"]}

    def printed(self) -> str:
        return Outcome({}, self._about(self._cell)).stdout

    def finish(self) -> Outcome:
        """Waits for the cell to end."""
        self._until_idle(self._cell)
        return Outcome(self.kernel.reply(self._cell), self._about(self._cell))

    def _about(self, request: str) -> list[Json]:
        return [m for m in self._published if m["parent_header"].get("msg_id") == request]

    def _until_idle(self, request: str) -> None:
        while not any(map(is_idle, self._about(request))):
            self._read()

    def _read(self) -> None:
        message = self.kernel.client.get_iopub_msg(timeout=TIMEOUT)
        self._published.append(message)
        if message["msg_type"] == "debug_event" and message["content"]["event"] == "stopped":
            self._stops.append(message["content"]["body"])

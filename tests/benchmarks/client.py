"""A Jupyter client on bare sockets, since jupyter_client's own work would hide a fast kernel's."""

import hmac
import json
import secrets
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psutil
import zmq
from jupyter_client.connect import write_connection_file

from benchmarks.measuring import Timed, WrongResult, process
from harness.program import TIMEOUT, binary

Json = dict[str, Any]
Frames = list[bytes]


@contextmanager
def launched(language: str) -> Iterator["Kernel"]:
    """Stackbook's kernel for `mini` or `c`, or ipykernel for `python`."""
    command = [str(binary()), "kernel", "--language", language]
    if language == "python":
        command = [sys.executable, "-m", "ipykernel_launcher"]
    with ExitStack() as cleanup:
        yield Kernel(command, cleanup)


class Kernel:
    def __init__(self, command: list[str], cleanup: ExitStack) -> None:
        self._key = secrets.token_hex().encode()
        self.published: list[Json] = []
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        file, ports = write_connection_file(
            str(Path(folder, "kernel.json")), ip="127.0.0.1", key=self._key
        )
        context = zmq.Context()
        cleanup.callback(context.destroy, linger=0)
        context.setsockopt(zmq.RECONNECT_IVL, 1)
        context.setsockopt(zmq.RCVTIMEO, TIMEOUT * 1000)
        self._sockets = {name: context.socket(zmq.DEALER) for name in ("shell", "control")}
        self._sockets["iopub"] = context.socket(zmq.SUB)
        self._sockets["iopub"].subscribe(b"")

        start = time.perf_counter()
        self._process = subprocess.Popen(
            [*command, "-f", file], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        cleanup.callback(self._process.wait)
        cleanup.callback(self._process.kill)
        for name, socket in self._sockets.items():
            socket.connect(f"tcp://127.0.0.1:{dict(ports)[f'{name}_port']}")
        self.send("kernel_info_request", {})
        self.receive("shell")
        self.launch_seconds = time.perf_counter() - start

        # What is published before the subscription arrives is lost.
        while not self._sockets["iopub"].poll(20):
            self.send("kernel_info_request", {})
            self.receive("shell")

    def terminate(self) -> None:
        self._process.terminate()
        self._process.wait()

    def resident_bytes(self) -> int:
        return 1024 * int(process("ps", "-o", "rss=", "-p", str(self._process.pid)).output)

    def peak_bytes(self) -> int:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])

    def processor_seconds(self) -> float:
        times = psutil.Process(self._process.pid).cpu_times()
        return times.user + times.system

    def run(self, code: str, error: str | None = None) -> Timed:
        """From sending a cell to `idle`. Its output is all that it showed as plain text."""
        seconds, reply = self.request("execute_request", execution(code))
        if reply.get("ename") != error:
            raise WrongResult(f"{code[:200]!r} gave {reply.get('ename')}: {reply.get('evalue')}")
        texts = [it.get("text") or it.get("data", {}).get("text/plain") for it in self.published]
        return Timed(seconds, "".join(filter(None, texts)))

    def formats(self) -> set[str]:
        """The media types that the last cell showed."""
        return {media for content in self.published for media in content.get("data", {})}

    def ask(self, kind: str, content: Json, channel: str = "shell") -> Timed:
        """Any request. Its output is its reply, as JSON."""
        seconds, reply = self.request(kind, content, channel)
        return Timed(seconds, json.dumps(reply))

    def request(self, kind: str, content: Json, channel: str = "shell") -> tuple[float, Json]:
        start = time.perf_counter()
        messages = self.until_idle(self.send(kind, content, channel))
        seconds = time.perf_counter() - start
        self.published = [json.loads(frames[-1]) for frames in messages]
        return seconds, json.loads(self.receive(channel)[-1])

    def send(self, kind: str, content: Json, channel: str = "shell") -> str:
        """Gives the message's id."""
        identity = uuid.uuid4().hex
        header = {"msg_id": identity, "msg_type": kind, "version": "5.3"}
        header |= {"session": "benchmarks", "username": "", "date": "2000-01-01T00:00:00Z"}
        parts = [json.dumps(header).encode(), b"{}", b"{}", json.dumps(content).encode()]
        signature = hmac.new(self._key, b"".join(parts), "sha256").hexdigest().encode()
        self._sockets[channel].send_multipart([b"<IDS|MSG>", signature, *parts])
        return identity

    def receive(self, channel: str) -> Frames:
        """The last four frames are the header, its parent, the metadata and the content."""
        return self._sockets[channel].recv_multipart()

    def until_idle(self, request: str) -> list[Frames]:
        """What is published about a request. It is left unparsed, since the clock is running."""
        messages = []
        while True:
            frames = self.receive("iopub")
            if request.encode() in frames[-3]:
                messages.append(frames)
                if b'"status"' in frames[-4] and b'"idle"' in frames[-1]:
                    return messages


def execution(code: str) -> Json:
    return {"code": code, "silent": False, "stop_on_error": False, "allow_stdin": False}

"""A kernel behind a real jupyter_client."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

import zmq
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager

from harness.program import TIMEOUT, wait_until

Json = dict[str, Any]

KERNEL_NAMES = {"mini": "stackbook", "c": "stackbook-c"}


@dataclass
class Outcome:
    """A request's reply, and what was published between its `busy` and its `idle`."""

    reply: Json
    messages: list[Json]

    def contents(self, message_type: str) -> list[Json]:
        return [each["content"] for each in self.messages if each["msg_type"] == message_type]

    @property
    def stdout(self) -> str:
        return "".join(each["text"] for each in self.contents("stream") if each["name"] == "stdout")

    @property
    def stderr(self) -> str:
        return "".join(each["text"] for each in self.contents("stream") if each["name"] == "stderr")

    @property
    def value(self) -> str | None:
        results = self.contents("execute_result")
        return results[0]["data"]["text/plain"] if results else None

    @property
    def displays(self) -> list[Json]:
        """Each picture's renderings, by MIME type."""
        return [each["data"] for each in self.contents("display_data")]

    @property
    def error(self) -> str | None:
        return self.reply.get("ename")

    @property
    def report(self) -> str:
        return "\n".join(self.reply.get("traceback", []))


class Client:
    """One client of a running kernel."""

    def __init__(self, manager: KernelManager) -> None:
        # A session of its own gives the client an identity of its own.
        session = manager.session.clone()
        session.session = str(uuid4())
        self.client: BlockingKernelClient = manager.client(session=session)
        # The kernel starts far sooner than ZeroMQ's default of 100 ms between attempts.
        self.client.context.setsockopt(zmq.RECONNECT_IVL, 5)
        self.client.start_channels(hb=False)
        wait_until(self._hears_broadcasts)

    def execute(self, code: str, inputs: Iterable[str] = (), **options: Any) -> Outcome:
        """Runs a cell, which may fail. With `inputs`, it must prompt once for each."""
        answers = list(inputs)
        request = self.client.execute(code, **{"allow_stdin": bool(answers), **options})
        for answer in answers:
            self.client.get_stdin_msg(timeout=TIMEOUT)
            self.client.input(answer)
        return self.outcome(request)

    def run(self, code: str, inputs: Iterable[str] = (), **options: Any) -> Outcome:
        """Runs a cell that must succeed."""
        outcome = self.execute(code, inputs, **options)
        assert outcome.reply["status"] == "ok", outcome.report
        return outcome

    def send(self, message_type: str, content: Json, channel: str = "shell") -> str:
        """Sends exactly this content, and gives the message's id."""
        message = self.client.session.msg(message_type, content)
        getattr(self.client, f"{channel}_channel").send(message)
        return str(message["msg_id"])

    def request(self, message_type: str, content: Json, channel: str = "shell") -> Json:
        """Gives the content of the reply, and leaves what was published unread."""
        return self.reply(self.send(message_type, content, channel), channel)

    def reply(self, request: str, channel: str = "shell") -> Json:
        """The next reply on the channel, which must be to this request."""
        message = getattr(self.client, f"{channel}_channel").get_msg(timeout=TIMEOUT)
        assert message["parent_header"]["msg_id"] == request, message
        return dict(message["content"])

    def outcome(self, request: str) -> Outcome:
        messages = self.published(request, until=is_idle)
        return Outcome(self.reply(request), [m for m in messages if m["msg_type"] != "status"])

    def published(self, request: str, until: Callable[[Json], bool]) -> list[Json]:
        """Reads what is published for a request, up to and including the first match."""
        messages: list[Json] = []
        while not (messages and until(messages[-1])):
            message = self.client.get_iopub_msg(timeout=TIMEOUT)
            if message["parent_header"].get("msg_id") == request:
                messages.append(message)
        return messages

    def start_cell(self, code: str, **options: Any) -> str:
        """Returns the request's id once the cell is running."""
        request: str = self.client.execute(code, **options)
        self.published(request, until=lambda message: message["msg_type"] == "execute_input")
        return request

    def interrupt(self) -> None:
        assert self.request("interrupt_request", {}, "control") == {"status": "ok"}

    def close(self) -> None:
        self.client.stop_channels()

    def _hears_broadcasts(self) -> bool:
        self.request("kernel_info_request", {})
        try:
            self.client.get_iopub_msg(timeout=0.02)
        except Empty:
            return False
        return True


class Kernel(Client):
    """A kernel of its own, and its first client. `options` are those of `KernelManager`."""

    def __init__(self, language: str, cwd: Path, **options: Any) -> None:
        self.manager = KernelManager(kernel_name=KERNEL_NAMES[language], **options)
        self.manager.start_kernel(cwd=str(cwd))
        super().__init__(self.manager)

    def close(self) -> None:
        super().close()
        if self.manager.has_kernel:
            self.manager.shutdown_kernel(now=True)


def is_idle(message: Json) -> bool:
    return bool(message["content"].get("execution_state") == "idle")

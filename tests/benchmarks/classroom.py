"""A class of kernels runs the tour at once. Prints memory per student and the latency of a cell.

    cd tests && python -m benchmarks.classroom [--students 200] [--pause SECONDS]

It times the program that STACKBOOK_BINARY names, or else a release build. It needs Linux, which
tells how much of their shared memory is each process's part (PSS).
"""

import argparse
import asyncio
import os
import random
import resource
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import zmq
import zmq.asyncio
from jupyter_client.manager import KernelManager

from course.notebooks import FOLDER, TOUR, Node, code_cells, outputs_of, read
from harness.program import REPOSITORY, TIMEOUT, stackbook

MOST_STUDENTS = 500
LONGEST_PAUSE = 10
LONGEST_RUN = 600
MEBIBYTE = 1 << 20

Frames = list[bytes]


class Student:
    """A kernel, and a client that puts off parsing so that it takes little of the CPU."""

    def __init__(self, context: zmq.asyncio.Context, cleanup: ExitStack) -> None:
        self.latencies: list[float] = []
        self._published: list[list[Frames]] = []
        manager = KernelManager(kernel_name="stackbook", ip="127.0.0.1")
        manager.start_kernel(cwd=str(FOLDER))
        cleanup.callback(manager.shutdown_kernel, now=True)
        self._session = manager.session
        self._process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
        self._shell = cleanup.enter_context(context.socket(zmq.DEALER))
        self._shell.connect(f"tcp://127.0.0.1:{manager.shell_port}")
        self._iopub = cleanup.enter_context(context.socket(zmq.SUB))
        self._iopub.subscribe(b"")
        self._iopub.connect(f"tcp://127.0.0.1:{manager.iopub_port}")

    async def wait_until_subscribed(self) -> None:
        while not await self._iopub.poll(10):
            await self._send("kernel_info_request", {})
            await self._shell.recv_multipart()

    async def run_all(self, cells: list[Node], pause: float, chance: random.Random) -> None:
        for cell in cells:
            await asyncio.sleep(chance.uniform(0, 2 * pause))
            started = time.perf_counter()
            request = await self._send("execute_request", {"code": cell.source})
            published: list[Frames] = []
            while not (published and b'"execution_state":"idle"' in published[-1][-1]):
                frames = await self._iopub.recv_multipart()
                parent_header = frames[-3]
                if request in parent_header:
                    published.append(frames)
            await self._shell.recv_multipart()
            self.latencies.append(time.perf_counter() - started)
            self._published.append(published)

    def outputs(self) -> list[list[Node]]:
        """Each cell's outputs. This is where signatures are checked."""
        session = self._session
        return [
            outputs_of([session.deserialize(session.feed_identities(each)[1]) for each in cell])
            for cell in self._published
        ]

    def memory(self) -> float:
        return float(self._process.memory_full_info().pss / MEBIBYTE)

    async def _send(self, message_type: str, content: dict[str, str]) -> bytes:
        message = self._session.msg(message_type, content)
        await self._shell.send_multipart(self._session.serialize(message))
        return str(message["msg_id"]).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description="A class of kernels runs the tour at once.")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument(
        "--pause", type=float, default=0, help="mean seconds before each cell; 0 is Run All"
    )
    options = parser.parse_args()
    if not (1 <= options.students <= MOST_STUDENTS and 0 <= options.pause <= LONGEST_PAUSE):
        parser.error(f"use 1 to {MOST_STUDENTS} students and a pause of 0 to {LONGEST_PAUSE}")

    if not os.environ.get("STACKBOOK_BINARY"):
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=REPOSITORY, check=True)
        target = REPOSITORY / os.environ.get("CARGO_TARGET_DIR", "target")
        os.environ["STACKBOOK_BINARY"] = str(target / "release" / "stackbook")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with TemporaryDirectory() as home, zmq.asyncio.Context() as context, ExitStack() as cleanup:
        stackbook("install", "--prefix", home).check_returncode()
        os.environ["JUPYTER_PATH"] = str(Path(home) / "share" / "jupyter")
        context.setsockopt(zmq.LINGER, 0)
        context.setsockopt(zmq.RECONNECT_IVL, 5)
        lesson = hold_lesson(options.students, options.pause, context, cleanup)
        asyncio.run(asyncio.wait_for(lesson, LONGEST_RUN))


async def hold_lesson(
    count: int, pause: float, context: zmq.asyncio.Context, cleanup: ExitStack
) -> None:
    cells = code_cells(read(TOUR))
    students: list[Student] = []
    # One at a time, so that nothing takes a port between its being chosen and its being bound.
    for _ in range(count):
        students.append(Student(context, cleanup))
        await asyncio.wait_for(students[-1].wait_until_subscribed(), TIMEOUT)
    idle = statistics.mean(student.memory() for student in students)

    started, client_started = time.perf_counter(), time.process_time()
    await asyncio.gather(
        *(each.run_all(cells, pause, random.Random(seed)) for seed, each in enumerate(students))
    )
    seconds, client_seconds = time.perf_counter() - started, time.process_time() - client_started
    used = statistics.mean(student.memory() for student in students)

    for number, student in enumerate(students, start=1):
        for cell, outputs in zip(cells, student.outputs(), strict=True):
            if outputs != cell.outputs:
                raise ValueError(f"student {number} did not get the saved outputs of {cell.id}")

    latencies = [1000 * latency for student in students for latency in student.latencies]
    percentiles = statistics.quantiles(latencies, n=100, method="inclusive")
    print(f"{count} students ran {len(cells)} cells each, with a mean pause of {pause:g} s.")
    print("Every output is the saved one.")
    print(f"Time: {seconds:.1f} s, in which the clients used {client_seconds:.1f} s of CPU")
    print(f"Memory per student (PSS): {idle:.1f} MiB idle, {used:.1f} MiB after the tour")
    print(
        f"Cell latency: median {percentiles[49]:.1f} ms, 99th percentile {percentiles[98]:.1f} ms"
    )


if __name__ == "__main__":
    main()

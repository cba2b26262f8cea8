"""Starting, interrupting, restarting and ending the kernel's process."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest
import zmq
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session

from harness.kernel import Client
from harness.program import TIMEOUT, binary, stackbook

ENDLESS = "while (true) {}"


@pytest.mark.parametrize("by_signal", [False, True], ids=["message", "signal"])
@pytest.mark.parametrize("waiting", [ENDLESS, "read"])
def test_an_interrupt_stops_the_cell_and_keeps_its_variables(mini, waiting, by_signal):
    request = mini.start_cell(f'var kept = 7; print("begun"); {waiting}')
    mini.published(request, until=lambda message: message["msg_type"] == "stream")
    if by_signal:
        mini.manager.signal_kernel(signal.SIGINT)
    else:
        mini.interrupt()
    assert mini.outcome(request).error == "Interrupted"
    assert mini.run("kept").value == "7"


def test_an_interrupt_while_idle_is_forgotten(mini):
    mini.interrupt()
    assert mini.run("var n = 0; while (n < 300000) n += 1; n").value == "300000"


def test_control_and_heartbeat_answer_while_a_cell_runs(mini):
    mini.start_cell(ENDLESS)
    assert mini.request("kernel_info_request", {}, "control")["implementation"] == "stackbook"
    with mini.manager.connect_hb() as heart:
        heart.send(b"ping")
        assert heart.poll(TIMEOUT * 1000) and heart.recv() == b"ping"


@pytest.mark.parametrize(
    ("channel", "cell", "content"),
    [("control", ENDLESS, {}), ("control", "read", {"restart": True}), ("shell", "1", {})],
)
def test_shutdown_is_answered_before_the_process_ends(mini, channel, cell, content):
    request = mini.start_cell(cell)
    if channel == "shell":
        mini.reply(request)
    reply = mini.request("shutdown_request", content, channel)
    assert reply == {"status": "ok", "restart": False} | content
    assert mini.manager.provisioner.process.wait(TIMEOUT) == 0


@pytest.mark.parametrize("transport", ["tcp", "ipc"])
def test_a_restart_starts_afresh(start_kernel, tmp_path_factory, transport):
    address = {"ip": str(tmp_path_factory.mktemp("ipc") / "k")} if transport == "ipc" else {}
    kernel = start_kernel(transport=transport, **address)
    kernel.run("var x = 1;")
    kernel.manager.restart_kernel()
    with closing(Client(kernel.manager)) as client:
        outcome = client.execute("x")
    assert (outcome.error, outcome.reply["execution_count"]) == ("NameError", 1)


def test_a_stale_ipc_file_is_replaced(start_kernel, tmp_path_factory):
    prefix = tmp_path_factory.mktemp("ipc") / "k"
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind(f"{prefix}-9")
    kernel = start_kernel(transport="ipc", ip=str(prefix), shell_port=9)
    assert kernel.request("kernel_info_request", {})["status"] == "ok"


@pytest.mark.parametrize("session", [{"signature_scheme": "hmac-sha512"}, {"key": b""}])
def test_the_connection_file_chooses_the_signature(start_kernel, session):
    kernel = start_kernel(session=Session(**session))
    assert kernel.request("kernel_info_request", {})["status"] == "ok"


def test_a_bad_connection_file_is_explained(tmp_path):
    path = tmp_path / "kernel.json"
    write_connection_file(str(path), ip="127.0.0.1", key=b"k", signature_scheme="hmac-crc")
    assert "`hmac-crc` is not supported" in stackbook("kernel", "-f", path).stderr
    path.write_text(json.dumps({"ip": "127.0.0.1"}))
    result = stackbook("kernel", "-f", path)
    assert (result.returncode, "missing field" in result.stderr) == (1, True)


def test_the_kernel_ends_with_its_launcher(tmp_path):
    path, ports = write_connection_file(str(tmp_path / "kernel.json"), ip="127.0.0.1", key=b"k")
    waits = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(waits, stdin=subprocess.PIPE) as launcher:
        environment = os.environ | {"JPY_PARENT_PID": str(launcher.pid)}
        kernel = subprocess.Popen([binary(), "kernel", "-f", path], env=environment)
        with zmq.Context.instance().socket(zmq.REQ) as heart:
            heart.connect(f"tcp://127.0.0.1:{ports['hb_port']}")
            heart.send(b"ping")
            was_alive = heart.poll(TIMEOUT * 1000)
    try:
        assert was_alive and kernel.wait(TIMEOUT) == 0
    finally:
        kernel.kill()

"""Whatever arrives on a test kernel's own sockets, it keeps answering and keeps its variables."""

import socket
import struct
from contextlib import closing, suppress

import pytest
import zmq
from jupyter_client.session import DELIM, Session

from harness.kernel import Client, is_idle
from harness.program import TIMEOUT

GREETING = (b"\xff" + bytes(8) + b"\x7f\x03\x00NULL").ljust(64, b"\0")


@pytest.fixture
def kernel(mini):
    mini.run("var runs = 0;")
    return mini


def counting_cell(session):
    return session.serialize(session.msg("execute_request", {"code": "runs += 1;"}))


def send_frames(kernel, frames):
    """Goes through the client's own socket, so that what it sends next arrives later."""
    kernel.client.shell_channel.socket.send_multipart(frames)


def connect(kernel, channel):
    port = getattr(kernel.manager, f"{channel}_port")
    return socket.create_connection((kernel.manager.ip, port), timeout=TIMEOUT)


def expect_hang_up(client, sent):
    """Times out unless the kernel closes the connection."""
    client.sendall(sent)
    with suppress(ConnectionResetError):
        while client.recv(1024):
            pass


def ready(socket_type):
    body = b"\x05READY\x0bSocket-Type" + struct.pack(">I", len(socket_type)) + socket_type
    return bytes([4, len(body)]) + body


@pytest.mark.parametrize("key", [b"", b"another key"], ids=["unsigned", "wrong key"])
def test_only_signed_cells_run(kernel, key):
    send_frames(kernel, counting_cell(Session(key=key)))
    assert kernel.run("runs").value == "0"


def test_a_replayed_cell_runs_once(kernel):
    frames = counting_cell(kernel.client.session)
    send_frames(kernel, frames)
    kernel.client.get_shell_msg(timeout=TIMEOUT)
    send_frames(kernel, frames)
    assert kernel.run("runs").value == "1"


def test_malformed_messages_are_ignored(kernel):
    whole = counting_cell(kernel.client.session)
    for length in range(1, len(whole)):
        send_frames(kernel, whole[:length])
    for header in (b"", b"\xff", b"[]", b'{"msg_type": 1}', b"[" * 100_000):
        parts = [header, b"{}", b"{}", b"{}"]
        send_frames(kernel, [DELIM, kernel.client.session.sign(parts), *parts])
    assert kernel.run("runs").value == "0"


@pytest.mark.parametrize("content", [{}, {"code": 5}, b"not JSON", b'{"code": "\\ud800"}'])
def test_a_request_with_bad_content_gets_an_error(kernel, content):
    message = kernel.client.session.msg("execute_request") | {"content": content}
    kernel.client.shell_channel.send(message)
    outcome = kernel.outcome(message["msg_id"])
    assert (outcome.error, outcome.reply["execution_count"]) == ("UsageError", 1)


@pytest.mark.parametrize("channel", ["shell", "control"])
def test_an_unknown_message_ends_in_idle(kernel, channel):
    published = kernel.published(kernel.send("weather_request", {}, channel), until=is_idle)
    assert [message["content"]["execution_state"] for message in published] == ["busy", "idle"]
    assert kernel.run("runs").value == "0"


def test_a_flood_of_bad_messages_is_logged_only_at_first(start_kernel, capfd):
    kernel = start_kernel()
    for _ in range(1000):
        send_frames(kernel, [b"noise"])
    assert kernel.request("kernel_info_request", {})["status"] == "ok"
    assert capfd.readouterr().err.count("frames are missing") == 100


def test_endless_subscriptions_end_only_their_connection(kernel):
    with connect(kernel, "iopub") as client:
        expect_hang_up(client, GREETING + ready(b"SUB") + b"\x00\x02\x01x" * 2000)
    assert kernel.run("runs").value == "0"


@pytest.mark.parametrize("channel", ["shell", "control", "stdin", "iopub", "hb"])
def test_a_frame_that_claims_64_tebibytes_ends_only_its_connection(kernel, channel):
    for handshake in (b"", ready(b"SUB" if channel == "iopub" else b"DEALER")):
        with connect(kernel, channel) as client:
            expect_hang_up(client, GREETING + handshake + b"\x02" + struct.pack(">Q", 2**46))
    assert kernel.run("runs").value == "0"


@pytest.mark.parametrize("start", [b"", b"GET / HTTP/1.1\r\n\r\n" * 9, GREETING + b"\x00\x09half"])
def test_a_client_that_stops_half_way_holds_up_nobody(kernel, start):
    with connect(kernel, "shell") as client:
        client.sendall(start)
        with closing(Client(kernel.manager)) as newcomer:
            assert newcomer.run("runs").value == "0"


def test_a_subscriber_that_never_reads_holds_up_nobody(kernel):
    with connect(kernel, "iopub") as stalled:
        stalled.sendall(GREETING + ready(b"SUB") + b"\x00\x01\x01")
        # Each cell comes back as its execute_input, far more in all than the system buffers.
        for _ in range(12):
            assert kernel.run("runs //" + "x" * 1_000_000).value == "0"


def test_a_client_may_vanish_before_its_reply(kernel):
    with closing(Client(kernel.manager)) as leaver:
        request = leaver.start_cell('runs += 1; print("begun"); while (true) {}')
    kernel.published(request, until=lambda message: message["msg_type"] == "stream")
    kernel.interrupt()
    kernel.published(request, until=is_idle)
    assert kernel.run("runs").value == "1"


def test_a_client_with_no_stdin_socket_gets_no_input(kernel):
    session = Session(key=kernel.client.session.key)
    with zmq.Context.instance().socket(zmq.DEALER) as shell:
        shell.connect(f"tcp://{kernel.manager.ip}:{kernel.manager.shell_port}")
        session.send(shell, "execute_request", {"code": "read", "allow_stdin": True})
        assert shell.poll(TIMEOUT * 1000)
        assert session.recv(shell)[1]["content"]["ename"] == "NoInput"


def test_two_clients_share_state_and_broadcasts_but_not_replies(kernel):
    with closing(Client(kernel.manager)) as other:
        request = other.client.execute("runs = read; runs")
        other.client.get_stdin_msg(timeout=TIMEOUT)
        queued = kernel.client.execute("runs + 1")
        other.client.input("5")
        assert other.outcome(request).value == "5"
        overheard = kernel.published(request, until=is_idle)
        assert "execute_result" in [message["msg_type"] for message in overheard]
        assert kernel.outcome(queued).value == "6"
        assert not kernel.client.stdin_channel.msg_ready()


def test_a_client_may_reconnect_under_its_old_identity(kernel):
    """jupyter_server does so when a page is reloaded, at times before the old socket is closed."""
    session = Session(key=kernel.client.session.key)
    sockets = []
    for _ in range(3):
        sockets.append(kernel.manager.connect_shell(identity=b"one page"))
        for _ in range(2):
            session.send(sockets[-1], "kernel_info_request", {})
            assert sockets[-1].poll(TIMEOUT * 1000)
            session.recv(sockets[-1])
            while len(sockets) > 1:
                sockets.pop(0).close()
    sockets[0].close()

"""The shell and control requests, as real clients send them."""

import re

import pytest

from harness.kernel import is_idle
from harness.program import TIMEOUT


def test_a_cell_publishes_its_input_then_output_then_value(mini):
    outcome = mini.run('print("a"); 1 + 1')
    assert [m["msg_type"] for m in outcome.messages] == [
        "execute_input",
        "stream",
        "execute_result",
    ]
    assert (outcome.stdout, outcome.value, outcome.reply["execution_count"]) == ("a\n", "2", 1)


def test_a_silent_cell_runs_but_shows_and_counts_nothing(mini):
    for code in ('var x = 3; print("a"); show(); x', "1 / 0"):
        outcome = mini.execute(code, silent=True)
        assert (outcome.messages, outcome.reply["execution_count"]) == ([], 0)
    assert mini.run("x").value == "3"


def test_only_stored_cells_are_counted_and_remembered(mini):
    mini.run("1")
    unstored = mini.run("2", store_history=False)
    assert (unstored.value, unstored.reply["execution_count"]) == ("2", 1)
    assert mini.execute("1 / 0").reply["execution_count"] == 2
    reply = mini.request("history_request", {"hist_access_type": "tail", "output": True})
    assert reply["history"] == [[1, 1, ["1", "1"]], [1, 2, ["1 / 0", None]]]


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ({"hist_access_type": "range", "session": 0, "start": 2}, [2, 3, 4]),
        ({"hist_access_type": "range", "session": 1, "start": 2, "stop": 4}, [2, 3]),
        ({"hist_access_type": "range", "session": -1, "start": 0, "stop": None}, []),
        ({"hist_access_type": "tail", "n": 2}, [3, 4]),
        ({"hist_access_type": "search", "pattern": "1*"}, [1, 2, 4]),
        ({"hist_access_type": "search", "pattern": "1*", "unique": True}, [2, 4]),
    ],
)
def test_history(mini, content, lines):
    for code in ("1", "12", "2", "1"):
        mini.execute(code)
    assert [line for _, line, _ in mini.request("history_request", content)["history"]] == lines


def test_user_expressions_succeed_and_fail_one_by_one(mini):
    outcome = mini.run("var x = 4;", user_expressions={"good": "x * 2", "bad": "absent"})
    good, bad = (outcome.reply["user_expressions"][name] for name in ("good", "bad"))
    assert (good["status"], good["data"]["text/plain"]) == ("ok", "8")
    assert (bad["status"], bad["ename"]) == ("error", "NameError")


@pytest.mark.parametrize(
    ("stop", "error", "value"), [(True, "ExecutionAborted", "1"), (False, None, "2")]
)
def test_stop_on_error_decides_whether_queued_cells_run(mini, stop, error, value):
    mini.run("var x = 1;")
    failing = mini.client.execute("read; 1 / 0", stop_on_error=stop)
    mini.client.get_stdin_msg(timeout=TIMEOUT)
    queued = mini.client.execute("x = 2;")
    info = mini.client.kernel_info()
    mini.client.input("0")
    assert mini.outcome(failing).error == "DivideByZero"
    assert mini.outcome(queued).error == error
    assert mini.reply(info)["status"] == "ok"
    assert mini.run("x").value == value


def test_a_cell_sent_as_soon_as_an_error_is_seen_always_runs(mini):
    for turn in range(20):
        failing = mini.client.execute("1 / 0")
        mini.published(failing, until=lambda message: message["msg_type"] == "error")
        following = mini.client.execute(str(turn))
        assert mini.reply(failing)["ename"] == "DivideByZero"
        assert mini.outcome(following).value == str(turn)


def test_a_prompt_follows_the_output_before_it(mini):
    request = mini.client.execute('print("how many?"); read * 2')
    shown = mini.published(request, until=lambda message: message["msg_type"] == "stream")
    assert shown[-1]["content"]["text"] == "how many?\n"
    assert mini.client.get_stdin_msg(timeout=TIMEOUT)["parent_header"]["msg_id"] == request
    mini.client.input("21")
    assert mini.outcome(request).value == "42"


def test_a_client_that_cannot_prompt_gets_no_input(mini):
    assert mini.execute("read", allow_stdin=False).error == "NoInput"


def test_control_d_ends_the_input(c):
    assert c.run("getchar() == EOF", inputs=["\x04"]).value == "1"


def test_the_cursor_counts_code_points(mini):
    mini.run("var 합계 = 12345;")
    code = '"😀" + 합 + 1'
    reply = mini.request("complete_request", {"code": code, "cursor_pos": 7})
    assert (reply["matches"], reply["cursor_start"], reply["cursor_end"]) == (["합계"], 6, 7)
    reply = mini.request("inspect_request", {"code": '"😀" + 합계 + 1', "cursor_pos": 7})
    assert "12345" in reply["data"]["text/plain"]


def test_fields_with_defaults_may_be_left_out(mini):
    assert mini.outcome(mini.send("execute_request", {"code": "5"})).value == "5"
    assert mini.request("complete_request", {"code": "1", "cursor_pos": 99})["status"] == "ok"
    assert mini.request("inspect_request", {"code": "absent"})["found"] is False
    assert mini.request("comm_info_request", {}) == {"status": "ok", "comms": {}}


def test_an_unknown_comm_is_closed(mini):
    request = mini.send("comm_open", {"comm_id": "c1", "target_name": "widgets"})
    _, closed, _ = mini.published(request, until=is_idle)
    assert (closed["msg_type"], closed["content"]["comm_id"]) == ("comm_close", "c1")


def test_the_parent_header_comes_back_whole(mini):
    message = mini.client.session.msg("kernel_info_request", {})
    del message["header"]["username"]
    message["header"]["cell"] = {"id": [1, 2]}
    mini.client.shell_channel.send(message)
    *_, header, parent, _, _ = mini.client.shell_channel.socket.recv_multipart()
    assert parent == mini.client.session.pack(message["header"])
    assert re.search(rb'"date":"[-\d]+T[:\d]+\.\d{6}Z"', header)

"""Making a mistake, editing a cell and running it again."""

from datetime import timedelta

import jupytext
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from harness.pictures import shown_text
from harness.program import TIMEOUT, stackbook

SUM = r"""int n, sum = 0;
while (printf("\033[1mNext\033[0m (%d so far): ", sum), scanf("%d", &n) != EOF) sum += n;
sum"""


@pytest.mark.parametrize("end", ["^D", " ^d ", "\x04"])
def test_input_can_be_ended_from_a_prompt_and_the_next_cell_asks_again(c, end):
    code = r'int n, sum = 0; while (scanf("%d", &n) != EOF) sum += n; printf("%d\n", sum);'
    for _ in range(2):
        assert c.run(code, inputs=["5", "6", end]).stdout == "11\n"


def test_the_prompt_repeats_the_question_and_says_how_to_end_input(c):
    request = c.client.execute(SUM, allow_stdin=True)
    prompts = []
    for answer in ["5", "^D"]:
        prompts.append(c.client.get_stdin_msg(timeout=TIMEOUT)["content"]["prompt"])
        c.client.input(answer)
    assert prompts == ["(^D ends input) Next (0 so far): ", "(^D ends input) Next (5 so far): "]
    assert c.outcome(request).value == "5"


def test_undo_says_what_it_passed_over_and_redo_reverses_it(mini):
    mini.run("var x = 1; function f() { return 1; }")
    mini.run("x = 1;")
    assert shown_text(mini.run("%undo")) == (
        "Undid cell 1. It passed over cell 2, which changed nothing. %redo reverses this."
    )
    assert mini.execute("f()").error == "NameError"
    mini.run("6 * 7")
    assert shown_text(mini.run("%redo 2")) == "Redid cell 1. There is no more."
    assert mini.run("x + f()").value == "2"


def test_a_change_leaves_nothing_to_redo(mini):
    for code in ["var x = 1;", "x = 2;", "%undo", "x = 3;"]:
        mini.run(code)
    assert shown_text(mini.run("%redo")).startswith("There is nothing to redo")
    assert mini.run("x").value == "3"


def test_a_cell_that_was_skipped_has_no_number(mini):
    failing = mini.client.execute("read; 1 / 0")
    mini.client.get_stdin_msg(timeout=TIMEOUT)
    skipped = mini.client.execute("2")
    mini.client.input("0")
    assert mini.outcome(failing).reply["execution_count"] == 1
    reply = mini.outcome(skipped).reply
    assert (reply["ename"], "execution_count" in reply) == ("ExecutionAborted", False)


def test_a_cell_that_was_held_up_on_its_way_is_still_skipped(mini):
    session, channel = mini.client.session, mini.client.shell_channel
    failing, held_up = (session.msg("execute_request", {"code": code}) for code in ["nope", "1"])
    held_up["header"]["date"] = failing["header"]["date"] + timedelta(milliseconds=5)
    channel.send(failing)
    assert mini.outcome(failing["msg_id"]).error == "NameError"
    channel.send(held_up)
    assert mini.outcome(held_up["msg_id"]).error == "ExecutionAborted"
    assert mini.run("2").value == "2"


def test_a_command_that_was_commented_out_stays_a_comment_through_jupytext(mini, tmp_path):
    cells = [new_code_cell("var x=1;"), new_code_cell("// %undo\nprint(x);")]
    spec = mini.manager.kernel_spec
    kernelspec = {"name": "stackbook", "language": spec.language, "display_name": "Stackbook"}
    notebook = new_notebook(cells=cells, metadata={"kernelspec": kernelspec})
    jupytext.write(notebook, tmp_path / "a.js", fmt="js:percent")
    result = stackbook("run", "a.js", cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("1\n", "")

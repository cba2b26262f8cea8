"""What a cell shows with no command at all."""

import json

import pytest

from harness.pictures import WITH_JSON, calls, drawn, picture, shown_text, values

TRIANGLE = "function triangle(n) { if (n == 0) return 0; return n + triangle(n - 1); }"


def test_printed_text_comes_first_then_the_value_then_the_picture(mini):
    outcome = mini.run('var x = 2; print("hello"); x * 3')
    kinds = [message["msg_type"] for message in outcome.messages]
    assert kinds == ["execute_input", "stream", "execute_result", "display_data"]
    assert set(outcome.displays[0]) == {"text/html", "image/png", "text/plain"}


@pytest.mark.parametrize("code", ["", "  \n", "// nothing", "1 + 1;", "()"])
def test_a_cell_with_nothing_to_say_is_quiet(mini, code):
    assert [message["msg_type"] for message in mini.run(code).messages] == ["execute_input"]


def test_a_change_to_lasting_memory_is_drawn_and_marked(mini):
    mini.run(f"{WITH_JSON}\nvar kept = 1, moved = 2;")
    statics = picture(mini.run("moved = 5;"))["static"]
    assert values(statics) == {"kept": "1", "moved": "5"}
    assert [slot["name"] for slot in statics if slot.get("changed")] == ["moved"]
    assert mini.run("kept + moved").displays == []


def test_calls_are_drawn_at_their_deepest(mini):
    mini.run(f"{WITH_JSON}\n{TRIANGLE}")
    outcome = mini.run("triangle(2)")
    assert (outcome.value, calls(picture(outcome))) == ("3", ["triangle"] * 3)
    roles = [slot["role"] for slot in picture(outcome)["frames"][0]["slots"]]
    assert roles[:3] == ["return-address", "saved-fp", "parameter"]


def test_the_deepest_moment_is_folded_under_a_change(mini):
    mini.run(f"{WITH_JSON}\n{TRIANGLE}")
    both = picture(mini.run("var total = triangle(1);"))
    assert (calls(both), calls(both["folded"])) == ([], ["triangle"] * 2)
    assert values(both["static"])["total"] == "1"


def test_a_long_cell_gets_no_deepest_moment(mini):
    mini.run(TRIANGLE)
    assert mini.run("triangle(20000)").displays == []


def test_show_draws_each_moment_in_order_with_the_text(mini):
    mini.run(WITH_JSON)
    outcome = mini.run('var n = 1; show(); print("between"); n = 2; show(); n = 3;')
    assert [values(each["static"])["n"] for each in drawn(outcome)] == ["1", "2", "3"]
    assert [message["msg_type"] for message in outcome.messages[1:4]] == [
        "display_data",
        "stream",
        "display_data",
    ]


@pytest.mark.parametrize("code", ["var n = 1; show();", "(proc (n) show())(1)"])
def test_the_automatic_picture_does_not_repeat_a_shown_one(mini, code):
    assert len(mini.run(code).displays) == 1


def test_a_fault_quotes_three_cells_and_is_drawn(mini):
    mini.run(f"{WITH_JSON}\nlet box = new 8")
    mini.run("free(box);")
    outcome = mini.execute("*box + 1")
    assert outcome.error == "UseAfterFree"
    for excerpt in ("cell 1", "cell 2", "cell 3"):
        assert excerpt in outcome.report
    assert [block["state"] for block in picture(outcome)["heap"]] == ["freed"]


def test_a_fault_keeps_what_came_before_and_a_rejection_keeps_nothing(mini):
    mini.run("var stage = 0;")
    assert mini.execute("stage = 1; [][0]; stage = 2;").error == "OutOfBounds"
    rejected = mini.execute("stage = 3; print(stage); (")
    assert (rejected.error, rejected.stdout, rejected.displays) == ("SyntaxError", "", [])
    assert mini.run("stage").value == "1"


def test_warnings_and_leaks_are_not_errors(c):
    overflow = c.run("int most = INT_MAX; most + 1")
    assert (overflow.value, "warning" in overflow.stderr) == ("-2147483648", True)
    leak = c.run("char *text = malloc(24);\ntext = NULL;")
    assert "24 bytes" in leak.stderr and "malloc(24)" in leak.stderr
    assert c.run("most").stderr == ""


def test_exit_ends_the_cell_but_not_the_kernel(c):
    outcome = c.run("int stage = 1; exit(3); stage = 2;")
    assert "status 3" in shown_text(outcome)
    assert c.run("stage").value == "1"


def test_the_same_notebook_gives_the_same_bytes(start_kernel):
    cells = [
        "%formats html png text json",
        TRIANGLE,
        "let ring = {next := null}; ring.next := {next := ring}; triangle(3)",
        '%%c\nstruct pair { int a; char *b; } *p = malloc(sizeof *p); p->a = rand(); p->b = "hi";',
        "%%trace\ntriangle(2)",
        "%calls\n%heap\n%env\n%stack\n%why ring.next\n%storage\n%code triangle",
        "ring := null;\n%gc\n%memory",
        "%%expect DivideByZero\n1 / 0",
    ]

    def outputs(kernel):
        return json.dumps([[m["content"] for m in kernel.run(cell).messages] for cell in cells])

    assert outputs(start_kernel()) == outputs(start_kernel())


@pytest.mark.parametrize(
    ("call", "inputs"),
    [
        ('text = strdup("ab")', []),
        ('asprintf(&text, "ab")', []),
        ("getline(&text, &n, stdin)", ["ab"]),
    ],
)
def test_text_that_the_library_allocates_is_drawn_as_characters(c, call, inputs):
    c.run(WITH_JSON)
    (block,) = picture(c.run(f"char *text; size_t n; {call};", inputs))["heap"]
    assert block["type"].startswith("char[")

"""A cell stays one cell, however many commands divide its code."""

import pytest

from harness.pictures import shown_text
from harness.program import stackbook

COUNTER = r"""
int first = next();
%env
struct step { int size; };
typedef struct step step;
#define SIZE 10
int next(void) { static int n; step s = {SIZE}; return n += s.size; }
%env
first + next()
"""


def test_mini_calls_a_function_that_is_defined_past_a_command(mini):
    cell = "var a = f(), g = f;\n%env\nvar b = 2;\n%env\nfunction f() { return N; }\n[a, g == f]"
    assert mini.run(cell.replace("N", "1")).value == "[1, true]"
    assert mini.run(cell.replace("N", "7")).value == "[7, true]"


def test_a_hoisted_function_sees_the_names_of_its_own_part(mini):
    assert mini.run("0;\n%env\nvar len = 3;\nfunction f() { return len; }\nf()").value == "3"


def test_c_calls_a_function_that_is_defined_past_a_command(c):
    assert c.run(COUNTER).value == "30"
    assert c.run(COUNTER.replace("10", "1")).value == "3"


def test_hoisted_functions_outlive_a_change_of_layout(c):
    c.run("int twice(int n) { return add(n, n); }\n%env\nint add(int a, int b) { return a + b; }")
    assert c.run("%layout x86").stderr == ""
    assert c.run("twice(4)").value == "8"


def test_main_runs_once_and_where_it_is_defined(c):
    cell = 'int main(void) { greet(); }\n%env\nvoid greet(void) { puts("hi"); }\nputs("bye");'
    assert c.run(cell).stdout == "hi\nbye\n"


@pytest.mark.parametrize(("language", "heading"), [("mini", "function f()"), ("c", "int f(void)")])
def test_a_function_can_be_defined_again_past_a_command(start_kernel, language, heading):
    declare = "var" if language == "mini" else "int"
    first, second = (f"{heading} {{ return {n}; }}" for n in (1, 2))
    cell = f"{first}\n{declare} a = f();\n%env\n{second}\n10 * a + f()"
    assert start_kernel(language).run(cell).value == "12"


@pytest.mark.parametrize("rest", ["1 +", "var y = 0;\n%undo 2\nfunction f() {}\n%reset\n1 +"])
def test_an_undo_is_taken_back_with_its_cell(mini, rest):
    for cell in ("var old = 1;", "%layout x86", "var x = [1];", "function f() { return x[0]; }"):
        mini.run(cell)
    mini.run("x[0] = 2;")
    assert mini.execute(f"%undo 4\n{rest}").error == "SyntaxError"
    assert mini.run("f()").value == "2"
    assert mini.run("%undo\nf()").value == "1"
    assert mini.run("%undo 3\nold").value == "1"


def test_an_undo_can_be_tried(mini):
    mini.run("var x = 1;")
    mini.run("x = 2;")
    assert mini.run("%%try\n%undo\nx").value == "1"
    assert mini.run("x").value == "2"


def test_undo_counts_a_cell_that_changed_only_the_library(c):
    for cell in ("srand(5);", "srand(6);", 'printf("%d", isdigit(1));'):
        c.run(cell)
    assert shown_text(c.run("%undo")).startswith("Undid cell 2.")
    assert c.run("%%try\nrand()").value == "590011675"
    assert shown_text(c.run("%undo")).startswith("Undid cell 1.")


def test_a_file_of_cells_exits_with_what_its_last_main_returned(tmp_path):
    cells = ["int main(void) { return 2; }", "int main(void) { return 3; }\n7", 'puts("on");']
    (tmp_path / "a.c").write_text("".join(f"// %%\n{cell}\n" for cell in cells))
    done = stackbook("run", tmp_path / "a.c")
    assert (done.returncode, done.stdout) == (3, "on\n")

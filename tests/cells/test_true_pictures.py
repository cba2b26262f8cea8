"""What a picture must keep, fold and mark if it is to tell the truth."""

import re

import pytest

from harness.pictures import draw, shown_text, values


@pytest.mark.parametrize("layout", ["x86-64", "x86", "upward", "dijkstra", "fixed"])
def test_a_heading_and_a_report_show_the_call_that_was_made(c, layout):
    c.run(f"%layout {layout}")
    gcd = "int gcd(int a, int b) { while (b) { int t = a % b; a = b; b = t; } return a RESULT; }"
    assert "gcd(48, 18)" in shown_text(c.run(gcd.replace("RESULT", "") + "gcd(48, 18)"))
    assert "gcd(48, 18)" in c.execute(gcd.replace("RESULT", "/ b") + "gcd(48, 18)").report


def test_a_heading_does_not_quote_a_string_that_the_call_has_changed(c):
    c.run("void cap(char *s, const char *why) { s[0] = 'H'; show(); }")
    text = shown_text(c.run('char word[] = "hello"; cap(word, "title");'))
    assert 'cap(&word[0], "title")' in text
    assert 'cap("hello", "title")' in shown_text(c.run("%calls"))


def test_the_arguments_for_dots_are_drawn_with_their_own_types(c):
    c.run("void f(int n, ...) { va_list list; va_start(list, n); show(); }")
    text = shown_text(c.run("f(1, 4321, 2.75);"))
    assert re.search(r"arg3.*double.*2\.75.*arg2.*int.*4321", text, re.DOTALL)


def test_a_local_has_no_value_left_from_the_last_turn_of_its_loop(c):
    cell = """int twice(int n) { if (n == 1) show(); return 2 * n; }
    void f(void) { for (int i = 0; i < 2; i++) { int double_i = twice(i); } } f();"""
    assert values(draw(c, cell)["frames"][0]["slots"])["double_i"] is None


def test_folding_keeps_a_tables_pointers(c):
    c.run("struct entry { int key; } *table[26]; table[12] = calloc(1, sizeof **table);")
    (table,) = draw(c, "%memory table")["static"]
    kept = [(slot["name"], slot["value"], slot.get("folded")) for slot in table["slots"]]
    assert kept == [("", None, 12), ("[12]", "→ H1", None), ("", None, 13)]


def test_folding_keeps_a_change_deep_in_a_list(mini):
    mini.run("var h = null; for (var i = 0; i < 40; i++) h = {v: i, next: h};")
    cell = "{ var p = h; for (var n = 0; n < 35; n++) p = p.next; p.v = 777; }"
    assert "777" in shown_text(mini.run(cell))


@pytest.mark.parametrize(
    "cell",
    [
        "int *a = calloc(5, sizeof *a); a[5] = 1;",
        "int a[5]; int i = 5; a[i] = 1;",
        "void f(int i) { int a[5] = {0}; a[i] = 1; } f(5);",
    ],
)
def test_an_overrun_is_marked_where_it_lands(c, cell):
    c.run("%formats text json")
    (drawn,) = c.execute(cell).displays
    assert "✗" in drawn["text/plain"] and drawn["application/json"]["overrun"]["name"] == "[5]"


def test_a_program_is_drawn_before_it_frees_its_list(c):
    drawing = draw(
        c,
        """struct n { int v; struct n *next; } *list;
        int main(void) {
            for (int i = 1; i <= 3; i++) {
                struct n *p = malloc(sizeof *p); *p = (struct n){i, list}; list = p;
            }
            while (list) { struct n *next = list->next; free(list); list = next; }
        }""",
    )
    assert [values(block["slots"])["v"] for block in drawing["heap"]] == ["1", "2", "3"]
    assert {block["state"] for block in drawing["heap"]} == {"live"}


def test_small_numbers_differ_from_digits(c):
    (array,) = draw(c, "unsigned char b[] = {1, 49};")["static"]
    assert list(values(array["slots"]).values()) == ["1", "49"]


@pytest.mark.parametrize("pointer", ["void *", "char *"])
def test_pointers_among_raw_bytes_keep_their_targets(c, pointer):
    cell = f"{pointer}raw = calloc(1, 16); *(int *)raw = 300; ((int **)raw)[1] = calloc(1, 4);"
    assert "→H2" in shown_text(c.run(cell))


def test_an_anonymous_unions_members_share_their_bytes(c):
    cell = "struct { int tag; union { int whole; float part; }; } v = {1, {2}};"
    assert "shared bytes" in shown_text(c.run(cell))


def test_a_variable_length_matrix_has_rows(c):
    cell = "void f(int n, int m) { int g[n][m]; g[1][2] = 7; show(g); } f(2, 3);"
    (matrix,) = draw(c, cell)["frames"][0]["slots"]
    assert [len(row["slots"]) for row in matrix["slots"]] == [3, 3]


def test_an_unchecked_local_shows_its_stale_value(c):
    c.run("void set(void) { int code = 4321; } void peek(void) { int guess; show(); }")
    assert "?4321 stale" in shown_text(c.run("%%unchecked\nset(); peek();"))


def test_a_local_called_result_differs_from_the_result(mini):
    cell = "%layout dijkstra\nfunction f() { var result = 1; return result; } f()"
    assert "(result)" in shown_text(mini.run(cell))


def test_much_garbage_is_one_line(mini):
    cell = """function make(n) { return function () { return n; }; }
    var last = null; for (var i = 0; i < 200; i++) last = make(i);"""
    drawing = draw(mini, cell)
    assert (len(drawing["heap"]), drawing["folded_garbage"]) == (2, 398)


def test_a_trace_leaves_out_the_garbage_of_earlier_attempts(mini):
    for _ in range(3):
        mini.run("var attempt = {a: {b: 1}};")
    traced = mini.run("%%trace\nvar attempt = {a: {b: 2}};")
    assert "from earlier cells" in shown_text(traced)
    steps = draw(mini, "%trace")["steps"]
    assert {block["label"] for block in steps[-1]["heap"]} == {"H7", "H8"}
    assert len(draw(mini, "%memory")["heap"]) == 8


def test_a_step_that_moves_a_char_pointer_does_not_say_that_its_text_changed(c):
    cell = 'int main(void) {\n char w[] = "abc", *p = w;\n p++;\n p = "lit";\n}'
    told = [step["sentence"] for step in draw(c, "%%trace\n" + cell)["steps"]]
    assert "`p` becomes `&main.w[1]`." in told and '`p` becomes `"lit"`.' in told


def test_the_last_step_of_a_program_draws_no_variable_that_it_never_had(c):
    steps = draw(c, "%%trace\nint main(void) { int x = 1; return x - 1; }")["steps"]
    assert "'x'" in str(steps) and "(unnamed)" not in str(steps[-1])


@pytest.mark.parametrize("view", ["machine", "simple", "environment"])
def test_a_shadowed_variable_is_marked(mini, view):
    cell = "var x = 1, z = 2; function f(x) { var y = 3; { var y = 4; show(); } } f(5);"
    text = mini.run(f"%%view {view}\n{cell}").displays[0]["text/plain"]
    assert re.findall(r"(\w) \(shadowed\)", text) == ["x", "y"]


def test_a_struct_that_was_given_room_for_its_last_array_is_one_struct(c):
    c.run("struct text { int length; char letters[4]; } *text = malloc(sizeof *text + 8);")
    c.run('text->length = 11; strcpy(text->letters, "hello world");')
    assert '{length = 11, letters = "hello world"}' in shown_text(c.run("%heap"))


def test_a_heading_has_an_address_as_its_caller_wrote_it_unless_that_is_ambiguous(c):
    c.run("void f(int n, int *p) { int x = 0; if (n) f(n - 1, &x); else show(); }")
    text = c.run("int main(void) { int y = 0; f(2, &y); }").displays[0]["text/plain"]
    assert re.findall(r"f\(\d, (.*?)\)", text) == ["&y", "&f.x", "&f.x"]


@pytest.mark.parametrize("mistake", ["n->value + 1", "free(n); free(n);", "n = NULL;"])
def test_the_simple_view_labels_a_block_that_a_report_may_name(c, mistake):
    c.run("%view simple\n%formats svg\nstruct node { int value; struct node *next; } *n;")
    made = c.run("n = malloc(sizeof *n);").displays[0]["image/svg+xml"]
    assert "H1" not in made
    assert "H1" in c.execute(mistake).displays[0]["image/svg+xml"]


@pytest.mark.parametrize("view", ["machine", "simple"])
@pytest.mark.parametrize("pointer", ["int *", "void *", "struct pair { int a, b; } *"])
def test_a_block_of_no_bytes_has_no_value(c, view, pointer):
    c.run(f"%view {view}\n%formats json svg")
    (drawn,) = c.run(f"{pointer}p = malloc(0);").displays
    assert drawn["application/json"]["heap"][0]["slots"] == []
    assert "0 bytes" in drawn["image/svg+xml"]
    (faulted,) = c.execute("*(char *)p = 1;").displays
    assert "✗" in faulted["image/svg+xml"]


def test_an_empty_array_says_so(mini):
    assert "H1 empty array" in shown_text(mini.run("var none = [];"))


def test_the_environment_view_has_no_scope_for_temporaries(mini):
    mini.run("%view environment\nfunction f(n) { if (n == 2) show(); return n; }")
    assert "top level" not in shown_text(mini.run("f(1) + f(2)"))

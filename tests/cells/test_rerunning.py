"""After a definition is edited, results follow the text on the screen."""

MARKS = "int marks[3] = {1, 2, 3};"
TOTAL = "int total(void) { int s = 0; for (int i = 0; i < 3; i++) s += marks[i]; return s; }"
MORE_MARKS = "int marks[4] = {10, 20, 30, 40};"


def texts(outcome):
    return [display["text/plain"] for display in outcome.displays]


def test_one_quiet_line_says_what_was_brought_up_to_date(c):
    c.run(MARKS)
    c.run(TOTAL)
    edited = c.run(MORE_MARKS)
    assert (texts(edited)[0], edited.stderr) == ("Brought `total` up to date.", "")
    assert c.run("total()").value == "60"
    assert not any("Brought" in text for text in texts(c.run(MORE_MARKS)))


def test_undo_and_try_take_a_redefinition_back(c):
    c.run(MARKS)
    c.run(TOTAL + "\nint *second; second = &marks[1];")
    assert c.run(f"%%try\n{MORE_MARKS}\ntotal()").value == "60"
    assert c.run("total() + *second").value == "8"
    c.run(MORE_MARKS)
    assert c.run("total()").value == "60"
    c.run("%undo")
    assert c.run("total() + *second").value == "8"
    c.run("char marks[3] = {5};")
    assert c.run("total()").value == "5"


def test_a_cell_that_is_refused_brings_nothing_up_to_date(c):
    c.run(MARKS)
    c.run(TOTAL)
    refused = c.execute(MORE_MARKS + " missing();")
    assert (refused.error, refused.displays) == ("NameError", [])
    assert c.run("total()").value == "6"


def test_a_struct_behind_a_typedef_is_edited_and_all_is_run_again(c):
    for member, setting in ("", ""), ("int count;", "n->count = 7;"):
        c.run("typedef struct node Node;")
        c.run(f"struct node {{ int v; {member} Node *next; }};")
        c.run(f"Node *push(Node *h) {{ Node *n = calloc(1, sizeof *n); {setting} return n; }}")
        c.run("Node *top = push(NULL);")
    assert c.run("top->count").value == "7"


def test_what_a_change_breaks_names_the_cell_to_mend(c):
    c.run("struct pt { int x, y; };")
    c.run("int width(void) { struct pt p = {3, 4}; return p.x; }")
    c.run("struct pt *origin = calloc(1, sizeof *origin);")
    edited = c.run("struct pt { int left, top; };")
    assert texts(edited)[0] == (
        "`origin` has no value until you run cell 3 again. `width` (cell 2) no longer compiles."
    )
    assert edited.stderr == ""
    assert "Edit cell 2 to fit the newest definitions" in c.execute("width()").report
    assert "Run cell 3 again" in c.execute("origin->left").report


def test_a_struct_that_is_broken_is_named_with_its_keyword(c):
    c.run("struct inner { int n; };")
    c.run("struct outer { struct inner first; };")
    assert (
        texts(c.run("union inner { int n; };"))[0] == "`struct outer` (cell 2) no longer compiles."
    )


def test_the_parts_of_a_cell_keep_their_order_of_macros(c):
    c.run("int base;")
    c.run(
        "#define N 1\nint early(void) { return base + N + late(); }\n%env\n"
        "#define N 20\nint late(void) { return base + N; }"
    )
    assert c.run("long base; early()").value == "21"
    assert c.run("#define N 30\nearly()").value == "31"


def test_a_new_layout_keeps_the_newest_definitions(c):
    for cell in MARKS, TOTAL, MORE_MARKS, "%layout x86":
        c.run(cell)
    assert c.run("char marks[3] = {5}; total()").value == "5"


def test_the_past_is_replayed_with_the_definitions_that_it_had(c):
    c.run("int step(int n) { return n + 1; }\nint (*next)(int); next = step;")
    c.run("int seen = next(40);")
    c.run("int step(int n) { return -n; }")
    assert "41" in texts(c.run("%why seen"))[0]


def test_a_function_that_is_compiled_again_keeps_its_statics_in_the_picture(c):
    c.run("int step = 1;\nint ticket(void) { static int last; return last += step; }\nticket();")
    c.run("long step = 10; ticket();")
    [picture] = texts(c.run("%memory"))
    assert picture.count("ticket.last") == picture.count("step") == 1
    assert "11" in picture


def test_a_program_runs_the_same_way_twice(c):
    program = """int *kept = NULL;
    int main(void) { static int n; kept = malloc(4); printf("%d %d\\n", ++n, rand()); }"""
    for _ in range(2):
        outcome = c.run(program)
        assert (outcome.stdout, outcome.stderr) == ("1 1804289383\n", "")


def test_return_ends_the_whole_cell(c):
    outcome = c.run('puts("go");\nreturn 0;\n%help\nputs("on");')
    assert (outcome.stdout, outcome.displays) == ("go\n", [])


def test_mini_calls_by_name_reach_the_newest_definition(mini):
    mini.run("function step(n) { return n + 1; }\nfunction twice(n) { return step(step(n)); }")
    mini.run("var by_name = proc (n) (step(n)), by_value = step;")
    mini.run("function step(n) { return n * 10; }")
    assert mini.run("[twice(1), by_name(1), by_value(1)]").value == "[100, 10, 2]"
    mini.run("function step(n, by) { return n + by; }")
    assert "`step` takes 2 arguments" in mini.execute("twice(1)").reply["evalue"]


def test_a_new_layout_sees_each_header_as_it_was_included(c):
    c.run("%%file size.h\nint size(void);")
    c.run('#include "size.h"\nint size(void) { return 4; }')
    c.run("%%file size.h\n#error half edited")
    assert c.run("%layout x86").stderr == ""
    assert c.run("size()").value == "4"


def test_earlier_functions_follow_a_replaced_built_in(mini):
    mini.run(
        "function size(a) { return len(a); }\nvar twice = function (a) { return 2 * len(a); };"
    )
    both = "print(size([1, 2]), twice([1]));"
    assert (
        mini.run("function len(a) { return 99; }\nvar n = size([]);\n" + both).stdout == "99 198\n"
    )
    assert "99" in texts(mini.run("%trace"))[0]
    mini.run("%undo")
    mini.run("%redo")
    assert mini.run('size("ab")').value == "99"
    mini.run("%undo")
    assert mini.run(both).stdout == "2 2\n"
    mini.run("var len = function (a) { return 99; };")
    assert mini.run(both).stdout == "99 198\n"
    mini.run("%layout x86")
    assert mini.run("size([1, 2])").value == "99"


def test_a_built_in_serves_until_its_name_is_defined(mini):
    mini.run("function size(a) { return len(a); }")
    assert mini.execute("var len = ;").error == "SyntaxError"
    assert mini.run("%%try\nvar len = len([1, 2, 3]); len").value == "3"
    assert mini.run("size([1])").value == "1"

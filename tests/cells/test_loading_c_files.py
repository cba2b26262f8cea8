"""`%load a.c b.c`: each file is a translation unit, and loading one again replaces it."""

from harness.pictures import shown_text

LEFT = "%%file left.c\nstatic int count;\nint left(void) { return ++count; }"
RIGHT = "%%file right.c\nstatic int count = 100;\nint right(void) { return ++count; }"


def write(kernel, **files):
    for name, text in files.items():
        kernel.run(f"%%file {name.replace('_', '.')}\n{text}")


def test_each_file_has_its_own_statics(c):
    for loading in "%load left.c right.c", "%load left.c\n%load right.c":
        for cell in "%reset", LEFT, RIGHT, loading:
            c.run(cell)
        asked = "int left(void), right(void); left(); right(); left() * 1000 + right()"
        assert c.run(asked).value == "2102"


def test_pictures_show_the_statics_of_every_file(c):
    for cell in LEFT, RIGHT, "int count = 7;", *["%load left.c right.c"] * 2:
        c.run(cell)
    picture = shown_text(c.run("%memory"))
    assert picture.count("count") == 3
    assert "left.c:count" in picture
    assert "100" in shown_text(c.run("%memory right.c:count"))
    assert "7" in shown_text(c.run("%memory count"))


def test_a_cell_does_not_replace_a_static_of_a_file(c):
    for cell in LEFT, "%load left.c", "left();":
        c.run(cell)
    assert c.run("count").value == "1"
    assert c.run("double count = 0.5; left() + count").value == "2.5"


def test_each_file_keeps_its_own_macros_and_types_when_it_is_compiled_again(c):
    part = "#define N {1}\ntypedef {2} T;\nint {0}(void) {{ return scale(N) + sizeof(T); }}"
    c.run("int scale(int n) { return n; }")
    write(c, a_c=part.format("a", 10, "char"), b_c=part.format("b", 200, "long"))
    c.run("%load a.c b.c")
    assert c.run("a() + b()").value == "219"
    assert c.run("long scale(long n) { return 2 * n; }\na() + b()").value == "429"


def test_main_runs_last_wherever_it_is_named(c):
    main = 'int area(int);\nint main(void) { printf("%d", area(3)); }'
    write(c, main_c=main, area_c="int area(int n) { return n * n; }")
    assert c.run("%load main.c area.c").stdout == "9"
    assert c.run("%load main.c area.c main.c").stdout == "9"


def test_an_edited_header_and_file_are_loaded_again(c):
    write(
        c,
        box_c='#include "box.h"\nint size(void) { return sizeof(Box); }\nint old() { return 1; }',
    )
    write(c, box_h="typedef struct { char bytes[2]; } Box;", user_c='#include "box.h"\nBox box;')
    c.run("%load box.c user.c")
    c.run("int both(void) { return size() * 10 + sizeof box; }")
    write(c, box_h="typedef struct { char bytes[3]; } Box;")
    write(c, box_c='#include "box.h"\nint size(void) { return sizeof(Box); }')
    c.run("%load box.c user.c")
    assert c.run("both()").value == "33"
    assert c.execute("old()").error == "NameError"
    c.run("%undo")
    assert c.run("both() + old()").value == "23"


def test_a_variable_that_no_file_defines_has_no_value(c):
    write(c, user_c="extern int total;\nint get(void) { return total; }", data_c="int other;")
    c.run("%load user.c data.c")
    assert "`extern` only promises a variable" in c.execute("get()").report
    write(c, data_c="int total;")
    assert c.run("%load data.c\nget()").value == "0"
    write(c, data_c="extern int total;")
    assert "`extern` only promises a variable" in c.execute("%load data.c\nget()").report


def test_files_that_do_not_link_change_nothing(c):
    write(c, a_c="int first;\nint total = 1;", b_c="int total = 2;")
    write(c, d_c="extern double total;\ndouble get(void) { return total; }")
    assert "`total` is defined in both `a.c` and `b.c`" in c.execute("%load a.c b.c").report
    assert "disagree on the type of `total`" in c.execute("%load a.c d.c").report
    write(c, b_c="int second = ;")
    assert c.execute("%load a.c b.c").error == "SyntaxError"
    assert c.execute("first").error == "NameError"


def test_the_file_that_defines_a_missing_function_is_named(c, tmp_path):
    (tmp_path / "area.c").write_text("int area(int n) { return n * n; }")
    c.run(LEFT)
    assert "Bring that in with `%load left.c`" in c.execute("left()").report
    assert "Bring that in with `%load area.c`" in c.execute("int area(int); area(2)").report


def test_a_star_stands_for_the_files_on_the_disk_and_in_memory(c, tmp_path):
    (tmp_path / "main.c").write_text('int left(), right(); int main() { printf("%d", left()); }')
    (tmp_path / "notes.txt").write_text("not C")
    for cell in LEFT, RIGHT:
        c.run(cell)
    assert c.run("%load *.c").stdout == "1"
    assert c.run("%load *e*t.c r*.c\nleft() + right()").value == "102"
    for pattern in "*.mini", "../*":
        assert "No file under the working directory" in c.execute(f"%load {pattern}").report

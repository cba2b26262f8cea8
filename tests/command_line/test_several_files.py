"""`stackbook run a.c b.c`: what each file has to itself, `-I`, `-D`, and errors in linking."""

import pytest

from harness.program import stackbook

CALLS_AREA = "int area(int);\nint main(void) { return area(3); }"
AREA = "int area(int side) { return side * side; }"


@pytest.fixture
def run(tmp_path):
    def run_files(files, command=None):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        words = command.split() if command else [name for name in files if name.endswith(".c")]
        return stackbook("run", *words, cwd=tmp_path)

    return run_files


def test_each_file_has_its_own_statics_macros_and_types(run):
    part = "#define STEP {1}\ntypedef {2} T;\nstatic T n;\nint {0}(void) {{ return n += STEP; }}"
    main = "int a(void), b(void);\nint main(void) { int STEP = a() + b(); return a() + b(); }"
    files = {"a.c": part.format("a", 1, "char"), "b.c": part.format("b", 20, "long"), "m.c": main}
    result = run(files)
    assert (result.returncode, result.stderr) == (42, "")


def test_a_picture_has_the_statics_of_every_file(run):
    part = "static int count;\nstatic void f(void) { static int calls; }\n"
    main = "#include <stackbook.h>\nint main(void) { show(); }"
    picture = run({"a.c": part, "b.c": part + main}).stdout
    assert [picture.count(name) for name in ("a.c:count", "b.c:count", "f.calls")] == [1, 1, 2]


def test_macros_and_folders_from_the_command_line(run):
    files = {
        "first/size.h": "#define SIZE 30",
        "second/size.h": "#error the first folder comes first",
        "second/more.h": "#define MORE 4",
        "m.c": '#include <size.h>\n#include "more.h"\nint main() { return SIZE+MORE+ON+BY2(N); }',
    }
    result = run(files, "-Ifirst m.c -I second -DON -D N=3 -DBY2(x)=x*2")
    assert (result.returncode, result.stderr) == (41, "")
    assert "the command line" in run(files, "-D 3x m.c").stderr


def test_a_file_of_cells_takes_the_options_too(run):
    files = {
        "lib/size.h": "#define SIZE 3",
        "m.c": '// %%\n#include "size.h"\n// %%\nexit(SIZE * N);',
    }
    assert run(files, "-Ilib -DN=2 m.c").returncode == 6


def test_headers_and_repeated_names_add_nothing(run):
    files = {"area.h": "int area(int);", "area.c": AREA, "main.c": CALLS_AREA}
    result = run(files, "area.h area.c main.c area.c")
    assert (result.returncode, result.stderr) == (9, "")


def test_what_is_not_a_c_file_is_refused(run):
    result = run({"main.c": CALLS_AREA}, "main.c input.txt")
    assert result.returncode == 2
    assert "go after `--`" in result.stderr
    assert run({}, "main.c absent.c").returncode == 66


def test_no_file_of_the_program_is_overwritten(run, tmp_path):
    main = '#include <stdio.h>\nint main(void) { fclose(fopen("area.c", "w")); }'
    for option in "--html area.c", "--save-files .":
        assert run({"main.c": main, "area.c": AREA}, f"main.c area.c {option}").returncode == 1
        assert (tmp_path / "area.c").read_text() == AREA


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("int main(void) {}\n" + AREA, "A program has one `main`"),
        ("static " + AREA, "It is `static` in `other.c`"),
        ("double area(double side) { return side; }", "disagree on the type of `area`"),
        ("int area(int width, int height) { return 0; }", "defined here as `int area(int, int)`"),
        ("int area = 9;", "`main.c` takes it for `int area(int)`"),
        ("int Area(int side) { return 0; }", "Did you mean `Area`?"),
        ("int volume;", "`area` is declared, but never defined."),
    ],
)
def test_errors_in_linking(run, other, expected):
    result = run({"main.c": CALLS_AREA, "other.c": other})
    assert result.returncode == 65
    assert expected in result.stderr


def test_a_definition_in_a_header_is_told_where_to_go(run):
    files = {
        "all.h": "int total = 0;",
        "a.c": '#include "all.h"',
        "b.c": '#include "all.h"\nint main() {}',
    }
    assert "Keep only `extern int total;` there" in run(files).stderr


def test_a_headers_variable_with_no_value_is_one_variable(run):
    add = '#include "all.h"\nvoid {}(void) {{ total += 20; }}'
    files = {
        "all.h": "int total;\nvoid a(void), b(void);",
        "a.c": add.format("a"),
        "b.c": add.format("b"),
        "main.c": '#include "all.h"\nint main() { total = 2; a(); b(); return total; }',
    }
    result = run(files)
    assert (result.returncode, result.stderr.count("Keep only `extern int total;`")) == (42, 1)
    assert run({"a.c": "int total;", "b.c": "int total; int main() {}"}).returncode == 65


def test_an_array_is_not_a_pointer_in_another_file(run):
    result = run(
        {"a.c": "int marks[3];", "b.c": "extern int *marks; int main() { return *marks; }"}
    )
    assert "defined here as `int marks[3]`" in result.stderr


def test_a_variable_that_needs_an_absent_header_is_not_called_undefined(run):
    result = run(
        {
            "a.c": "#include <ncurses.h>\nint colour = COLOR_RED;",
            "b.c": "extern int colour; int main() { return colour; }",
        }
    )
    assert "Unsupported: `COLOR_RED` is not declared" in result.stderr


def test_structs_of_one_name_must_have_the_same_members(run):
    a = "struct point { int x, y; } origin;"
    b = "extern struct point { int y, x; } origin; int main(void) { return origin.x; }"
    assert "the two files define them differently" in run({"a.c": a, "b.c": b}).stderr


def test_a_disagreement_that_moves_no_bytes_is_a_warning(run):
    result = run({"main.c": CALLS_AREA, "area.c": "unsigned area(unsigned n) { return n; }"})
    assert result.returncode == 3
    assert "disagree on the type of `area`" in result.stderr


@pytest.mark.parametrize("main", [CALLS_AREA, "int main(void) { return area(3); }"])
def test_the_file_nearby_that_defines_a_function_is_named(run, main):
    files = {"lab/main.c": main, "lab/shapes.c": AREA, "lab/old.c": AREA + " int main() {}"}
    result = run(files, "lab/main.c")
    assert "`lab/shapes.c` defines it. Name that file on the command line too." in result.stderr
    assert run(files, "lab/main.c lab/shapes.c").returncode == 9
    assert "defines it" not in run(files, "lab/old.c").stderr


def test_the_file_nearby_is_found_from_another_folder(tmp_path):
    (tmp_path / "main.c").write_text(CALLS_AREA)
    (tmp_path / "area.c").write_text(AREA)
    (tmp_path / "elsewhere").mkdir()
    for given, named in ("main.c", "area.c"), ("area.c", "main.c"):
        result = stackbook("run", f"../{given}", cwd=tmp_path / "elsewhere")
        assert f"`../{named}` defines it" in result.stderr


def test_a_fault_names_the_file_of_each_call(run):
    files = {"main.c": CALLS_AREA, "area.c": "int area(int side) {\n    return 1 / (side - 3);\n}"}
    report = run(files).stderr
    assert "area.c, line 2" in report
    assert "main.c, line 2" in report


def test_c_in_a_cpp_file_runs(run):
    files = {"main.cpp": "int area(int); int main() { bool ok = true; return area(2) + ok; }"}
    assert run({**files, "area.c": AREA}, "main.cpp area.c").returncode == 5


@pytest.mark.parametrize(
    "source",
    [
        "#include <iostream>\nint main() {}",
        "class Shape { public: int n; };",
        "int main() { int *p = new int; }",
        "void twice(int &n) { n *= 2; }",
    ],
)
def test_real_cpp_is_told_so(run, source):
    result = run({"main.cpp": source}, "main.cpp")
    assert result.returncode == 65
    assert "This is C++, and Stackbook runs only C." in result.stderr


def test_c_that_is_saved_as_cpp_may_leave_out_struct(tmp_path):
    (tmp_path / "list.h").write_text("enum Mark { NEW = 4 }; struct Node { Mark m; Node *next; };")
    (tmp_path / "a.cpp").write_text(
        '#include <cstdlib>\n#include "list.h"\n'
        "int main() { Node a = {NEW, nullptr}, *p = (Node *)&a; return p->m + EXIT_SUCCESS; }"
    )
    result = stackbook("run", "a.cpp", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (4, "")


def test_an_int_named_end_is_the_linkers_only_for_its_address(run):
    program = "extern int end;\nint main(void) {{ return {}; }}"
    assert run({"a.c": program.format("(unsigned long)&end > 4096")}).returncode == 1
    assert "`end` is declared, but never defined." in run({"a.c": program.format("end")}).stderr

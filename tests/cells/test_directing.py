"""The commands that direct pictures: views, subjects, limits, files and quizzes."""

import re
from xml.etree import ElementTree

import pytest

from harness.pictures import WITH_JSON, draw, picture, shown_text, values
from harness.program import stackbook

SWAP = """void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; show(); }
int main(void) {
    int x = 11, y = 22;
    swap(&x, &y);
    for (int i = 0; i < 3; i++)
        x += 100;
}"""
MACHINERY = ("0x", "saved FP", "return address", "top of stack")


def words(path):
    return [text.text for text in ElementTree.parse(path).findall(".//{*}text")]


def area(path):
    root = ElementTree.parse(path).getroot()
    return int(root.get("width")) * int(root.get("height"))


def test_the_simple_view_has_no_machinery_in_half_the_area(c, tmp_path):
    machine = shown_text(c.run(SWAP + "\n%save machine.svg"))
    simple = shown_text(c.run(f"%view simple\n{SWAP}\n%save simple.svg"))
    assert all(each in machine for each in MACHINERY[:3])
    assert re.findall(r"│ ([abt]) ", simple) == ["a", "b", "t"]
    assert "22" in simple and not any(each in simple for each in MACHINERY)
    assert 2 * area(tmp_path / "simple.svg") <= area(tmp_path / "machine.svg")


def test_a_cells_own_view_holds_for_its_stepper_and_ends_with_it(mini):
    mini.run("function f(n) { return n; }")
    assert "saved FP" not in shown_text(mini.run("%%view simple\n%%trace\nf(1)"))
    assert mini.execute("%%view simple\nf(1) / 0").error == "DivideByZero"
    assert "saved FP" in shown_text(mini.run("f(1)"))


@pytest.mark.parametrize("view", ["machine", "simple", "environment"])
def test_flipping_puts_the_newest_frame_on_top(c, view):
    for option, is_flipped in (("--flip", True), ("", False)):
        text = shown_text(c.run(f"%view {view} {option}\n{SWAP}"))
        assert (text.index("swap(") < text.index("main()")) == is_flipped


def test_the_environment_view_shows_a_let_and_a_closure(mini):
    cell = "%%view environment\nlet x = 10 in let y = &x in (*y := *y + 32; show())"
    text = shown_text(mini.run(cell))
    assert "Environment" in text and "42" in text and "saved FP" not in text
    cell = "%%view environment\nlet add = (let n = 5 in proc (m) n + m)"
    text = shown_text(mini.run(cell))
    assert "proc (m) n + m" in text and "n ↦" in text


def test_memory_draws_expressions_and_other_types_and_changes_nothing(c):
    c.run("%show off\nint noise = 31337, n = 1; _Alignas(8) char pool[32], *p = pool + 8;")
    c.run("((long *)pool)[1] = 70000;")
    for asked in ("pool as long[4]", "p as long", "n++, *(long *)p"):
        text = shown_text(c.run(f"%memory {asked}"))
        assert "70000" in text and "31337" not in text
    assert c.run("n").value == "1"
    assert c.execute("%memory pool as long[5]").error == "OutOfBounds"
    assert c.execute("%memory pool as").error == "UsageError"
    assert c.execute("%memory nois").error == "NameError"


@pytest.mark.parametrize(
    ("language", "cell"),
    [
        ("c", 'void f(void) { int kept = 555, other = 999; show(kept, 6 * 7, "<only>"); } f();'),
        ("mini", 'function f() { var kept = 555, other = 999; show(kept, 6 * 7, "<only>"); } f();'),
    ],
)
def test_show_draws_only_its_arguments_under_a_caption(start_kernel, language, cell):
    (drawn,) = start_kernel(language).run(cell).displays
    assert all(each in drawn["text/plain"] for each in ("<only>", "kept", "555", "6 * 7", "42"))
    assert "999" not in drawn["text/plain"] and "&lt;only&gt;" in drawn["text/html"]


def test_show_takes_structs_arrays_and_unset_variables_of_c(c):
    cell = """struct p { int x, y[2]; };
    void f(void) { struct p one = {1, {2, 3}}, *q = &one; int unset; show(one.y, unset, q->x); }
    f();"""
    drawing = draw(c, cell)
    assert values(drawing["expressions"]) == {"one.y": "{2, 3}", "q->x": "1"}
    assert values(drawing["frames"][0]["slots"]) == {"unset": None}


@pytest.mark.parametrize(
    ("language", "heading", "declare"),
    [("c", "void f(void)", "int"), ("mini", "function f()", "var")],
)
@pytest.mark.parametrize("call", ["show()", "show(x)"])
def test_show_at_the_end_of_a_block_is_still_inside_it(
    start_kernel, language, heading, declare, call
):
    cell = f"%view simple\n{heading} {{ {declare} x = 1; {{ {declare} x = 777; {call}; }} }} f();"
    assert "777" in shown_text(start_kernel(language).run(cell))


def test_a_programs_own_show_is_an_ordinary_function(c):
    assert c.run('void show(int n) { printf("%d", n); } show(7);').stdout == "7"


def test_hidden_variables_stay_out_until_they_are_brought_back(mini):
    cell = "var i = 1, j = 2; function f(i, k) { show(); } f(3, 4);"

    def names():
        drawing = draw(mini, cell)
        slots = drawing["static"] + drawing["frames"][0]["slots"]
        return [slot["name"] for slot in slots if len(slot["name"]) == 1]

    mini.run("%hide f.i j")
    assert names() == ["i", "k"]
    mini.run("%hide --none")
    assert sorted(names()) == ["i", "i", "j", "k"]


def test_limits_let_a_picture_show_more(mini):
    mini.run("%limits frames 30 blocks 60 elements 40")
    mini.run("var row = array(40, 0), list = null;")
    mini.run("for i := 0 to 39 do (row[i] := i; list := {next := list})")
    drawing = draw(mini, "function down(n) { if (n == 0) show(); else down(n - 1); } down(29);")
    assert (len(drawing["frames"]), len(drawing["heap"])) == (30, 41)
    assert len(drawing["heap"][0]["slots"]) == 40
    mini.run("%limits frames default")
    assert draw(mini, "down(29);")["folded_frames"] > 0
    assert mini.execute("%limits blocks 100000").error == "UsageError"


def test_svg_is_a_format_with_real_text(mini):
    (drawn,) = mini.run('%formats svg\nvar tag = "<b>&";').displays
    assert '"<b>&"' in ElementTree.fromstring(drawn["image/svg+xml"]).itertext()


def test_save_writes_the_last_picture_or_a_step(mini, tmp_path):
    assert mini.execute("%save early.svg").error == "UsageError"
    mini.run("%%trace\nvar x = 111;\nx = 222;\n%save last.svg --step 3")
    mini.run("%save second.svg --step 2\n%save steps.png")
    assert "111" in words(tmp_path / "second.svg") and "222" not in words(tmp_path / "second.svg")
    assert "222" in words(tmp_path / "last.svg")
    assert (tmp_path / "steps.png").read_bytes().startswith(b"\x89PNG")
    assert "steps 1 to 3" in mini.execute("%save no.svg --step 4").report
    mini.run("x = 333;\n%save last.svg")
    assert "333" in words(tmp_path / "last.svg")


def test_save_replaces_only_a_picture_under_the_working_directory(mini, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (tmp_path / "notes.svg").write_text("my notes")
    (tmp_path / "door").symlink_to(outside)
    (tmp_path / "link.svg").symlink_to(outside / "target.svg")
    mini.run("var x = 1;")
    for name in ("notes.svg", "door/x.svg", "link.svg", outside / "x.svg", "no/x.svg", "x.txt"):
        assert mini.execute(f"%save {name}").error == "UsageError", name
    assert (tmp_path / "notes.svg").read_text() == "my notes"
    assert list(outside.iterdir()) == []


def test_a_quiz_gives_nothing_away_but_in_its_answer(mini, tmp_path):
    mini.run(f"{WITH_JSON} html\nvar a = [1, 2], kept = 5;")
    quiz = mini.run("%%quiz\nvar b = a; b[0] = 7 * 111; print(a[0] + 1);\nkept\n%save q.svg")
    assert (quiz.stdout, quiz.value) == ("", None)
    assert "777" not in shown_text(quiz) and "____" in shown_text(quiz)
    drawing = picture(quiz)
    assert [slot["name"] for slot in drawing["static"] if slot.get("blank")] == ["b"]
    assert drawing["answer"]["output"] == "778\n5"
    asked = re.sub(r"<[^>]*>", "", quiz.displays[0]["text/html"].split("<details")[0])
    assert "777" not in asked
    assert "777" not in words(tmp_path / "q.svg") and "777" in words(tmp_path / "q-key.svg")


def test_a_quiz_accepts_a_field_named_through_a_variable(mini):
    mini.run("var song = {plays: 1};")
    (quiz,) = mini.run("%%quiz\nvar counter = &song.plays;").displays
    assert all(f"&quot;{it}.plays&quot;" in quiz["text/html"] for it in ("H1", "song"))


@pytest.mark.parametrize(
    ("value", "hint", "answer"),
    [
        ("&point.x", "give its location", "L3"),
        ("point", "{f -> L1, g -> L2}", "{x ↦ L3}"),
        ("[7]", "[L1, L2]", "[L4]"),
        ("let n = 1 in proc () n", "For a closure, give its label", "H3"),
    ],
)
def test_a_quiz_on_locations_says_how_to_write_its_answer(mini, value, hint, answer):
    mini.run("%view environment\nvar point = {x: 1};")
    quiz = mini.run(f"%%quiz\nvar other = ({value});")
    assert hint in shown_text(quiz)
    assert f"&quot;{answer}&quot;" in quiz.displays[0]["text/html"]


def test_a_quiz_keeps_its_warnings_for_the_answer(c):
    cell = '%%quiz\nint n = 2147483647; n++; fprintf(stderr, "aside");'
    quiz = c.run(cell)
    question, answer = quiz.displays[0]["text/html"].split("<details")
    assert quiz.stderr == "" and "-2147483648" not in re.sub(r"<[^>]*>", "", question)
    assert "wraps to -2147483648" in answer and "aside" in answer
    faulted = c.execute(cell + " n / (n - n)")
    assert faulted.error == "DivideByZero" and "wraps to" in faulted.stderr


@pytest.mark.parametrize("ending", ["", "show();"])
@pytest.mark.parametrize("change", ["a[17] = 777;", "for (int i = 0; i < 40; i++) a[i] = 777;"])
def test_a_quiz_asks_for_what_changed_in_a_folded_array(c, change, ending):
    c.run("int a[40];")
    quiz = c.run(f"%%quiz\n{change} {ending}")
    assert "777" not in shown_text(quiz)
    assert quiz.displays[0]["text/html"].count('data-answers="[&quot;777&quot;]"') == 1


def test_a_pointer_that_is_read_as_another_type_does_not_point_at_itself(c):
    text = shown_text(c.run("void *p = calloc(1, 8);\n%memory p, p as int[2]"))
    assert "→ p as int[2]" in text or "→ p[0]" in text


def test_a_quiz_that_faults_shows_its_output(mini):
    outcome = mini.execute("%%quiz\nprint(3); 1 / 0")
    assert (outcome.error, outcome.stdout) == ("DivideByZero", "3\n")
    assert mini.run("print(4)").stdout == "4\n"
    assert mini.execute("%%quiz\n%%trace\n1").error == "UsageError"


def test_the_command_line_draws_a_program_at_a_line(tmp_path):
    (tmp_path / "swap.c").write_text(SWAP.replace("show();", ""))

    def run(*options):
        return stackbook("run", "swap.c", "--view", "simple", *options, cwd=tmp_path)

    assert run("--at", "4", "--save", "before.svg").stdout == ""
    assert words(tmp_path / "before.svg")[2:6] == ["x", "11", "y", "22"]
    assert "222" in run("--at", "swap.c:6", "--visit", "3").stdout
    assert run("--save", "fullest.png").returncode == 0
    assert (tmp_path / "fullest.png").read_bytes().startswith(b"\x89PNG")
    for options, why in (
        (("--at", "6", "--visit", "4"), "only 3 times"),
        (("--at", "99"), "No statement starts"),
        (("--save", "swap.c"), ".svg or .png"),
    ):
        refused = run(*options)
        assert refused.returncode != 0 and why in refused.stderr

"""The five frame layouts, as a lecture shows them."""

from pathlib import Path

import pytest

from harness.kernel import Kernel
from harness.pictures import draw, drawn, values
from harness.program import stackbook

THREE_CALLS = """
void inner(void) { int e = 50; int f = 60; show(); }
void middle(void) { int c = 30; int d = 40; show(); inner(); show(); }
void main(void) { int a = 10; int b = 20; middle(); }
"""

PRODUCT = """
function product(k) {
    if (k == 1) return 1;
    return product(k - 1) * k;
}
"""

SLOTS = {
    "x86-64": ["return-address", "saved-fp", "c", "a", "b"],
    "x86": ["b", "a", "return-address", "saved-fp", "c"],
    "upward": ["saved-fp", "a", "b", "c"],
    "dijkstra": ["return-address", "a", "b", "result", "c"],
    "fixed": ["return-address", "a", "b", "result", "c"],
}
TWO_CALLS = {
    "c": "int f(int a, int b) { int c = 3; show(); return c; } int g() { return f(1, 2); } g();",
    "mini": "function f(a, b) { var c = 3; show(); return c; } function g() { f(1, 2); } g()",
}


@pytest.mark.parametrize("language", TWO_CALLS)
def test_each_layout_orders_a_frame_its_own_way(mini: Kernel, language: str) -> None:
    for layout, names in SLOTS.items():
        mini.run(f"%layout {layout}")
        picture = draw(mini, f"%%{language}\n{TWO_CALLS[language]}")
        slots = next(frame for frame in picture["frames"] if frame["function"] == "f")["slots"]
        addresses = [slot["address"] for slot in slots]
        assert (picture["layout"], [slot["name"] for slot in slots]) == (layout, names)
        assert addresses == sorted(addresses, reverse=layout.startswith("x86"))


def test_x86_64_passes_in_memory_what_registers_cannot_carry(c: Kernel) -> None:
    c.run("struct large { long row[3]; };")
    c.run("""struct large f(int a, int b, int c, int d, int e, int sixth, int seventh) {
        show();
        return (struct large){{a}};
    }""")
    picture = draw(c, "f(1, 2, 3, 4, 5, 6, 7);")
    offsets = {it["name"]: it["address"] - picture["fp"] for it in picture["frames"][0]["slots"]}
    assert [offsets[name] for name in ("seventh", "sixth", "return-address")] == [24, 16, 8]
    assert offsets["e"] < offsets["a"] < offsets["result address"] < 0


@pytest.mark.parametrize(
    "code",
    [
        "%%c\nint g(char c) { show(); return c; }"
        " int f(int n) { char row[n]; return n * n + g(1); } f(3);",
        "%%c\nvoid g(int a, int b, int c, int d, int e, int f, int h) { show(); }"
        " { char odd = 1; g(odd, 2, 3, 4, 5, 6, 7); }",
        "%%mini\nfunction g(a) { show(); return a; } function f(n) { return n * n + g(1); } f(3)",
    ],
)
def test_x86_64_keeps_fp_at_a_multiple_of_16(c: Kernel, code: str) -> None:
    slots = [slot for frame in draw(c, code)["frames"] for slot in frame["slots"]]
    assert {slot["address"] % 16 for slot in slots if slot["role"] == "saved-fp"} == {0}


def test_overflows_and_leftovers_come_out_as_with_gcc(c: Kernel) -> None:
    c.run("""
        int check(char *text) { int ok = 0; char name[12]; strcpy(name, text); return ok; }
        void leave(int n) { int secret = n + 1; }
        int peek(int n) { int stale; return stale; }
    """)
    assert c.execute('%%unchecked\ncheck("twelve chars!")').value == str(ord("!"))
    assert c.execute("%%unchecked\nleave(41); peek(7)").value == "42"


def test_the_command_line_takes_a_layout(tmp_path: Path) -> None:
    source = tmp_path / "size.c"
    source.write_text('#include <stdio.h>\nint main(void) { printf("%zu", sizeof(int *)); }')
    sizes = [stackbook("run", source, "--layout", name).stdout for name in ("x86-64", "x86")]
    assert sizes == ["8", "4"]


def test_upward_counts_from_the_first_local(c: Kernel) -> None:
    c.run("%layout upward\n%formats json")
    before, deepest, after = drawn(c.run(THREE_CALLS))[:3]
    assert [(it["sp"], it["fp"]) for it in (before, deepest, after)] == [(20, 8), (32, 20), (20, 8)]
    slots = [slot for frame in deepest["frames"] for slot in frame["slots"]]
    assert [(slot["address"], slot["name"], slot["value"]) for slot in slots] == [
        (0, "a", "10"),
        (4, "b", "20"),
        (8, "saved-fp", "0"),
        (12, "c", "30"),
        (16, "d", "40"),
        (20, "saved-fp", "8"),
        (24, "e", "50"),
        (28, "f", "60"),
    ]
    assert [link["name"] for link in deepest["link_stack"]] == ["main", "middle", "inner"]


def test_upward_takes_no_room_for_arithmetic_or_arguments(c: Kernel) -> None:
    c.run("%layout upward")
    picture = draw(
        c,
        "int half(int n) { show(); return n / 2; }\n"
        "void main(void) { int a = 1; int b = (a + 2) * (a + 3); b = half(a * b + 4); }",
    )
    addresses = [slot["address"] for frame in picture["frames"] for slot in frame["slots"]]
    assert (addresses, picture["sp"], picture["fp"]) == ([0, 4, 8, 12], 16, 8)


def test_fixed_frames_run_all_but_recursion(mini: Kernel) -> None:
    mini.run(f"function size(k) {{ if (k < 0) return -k; return k; }}\n{PRODUCT}")
    mini.run("%layout fixed\n%formats text json")
    assert mini.run("size(-4) + size(5)").value == "9"

    outcome = mini.execute("product(3)")
    assert outcome.error == "NeverReturns"
    assert "`product(2)` overwrote `k` (3 became 2) and the return address" in outcome.report
    (frame,) = drawn(outcome)[0]["frames"]
    assert (values(frame["slots"])["k"], values(frame["slots"])["result"]) == ("1", "1")

    mini.run("%layout dijkstra")
    outcome = mini.run("product(3)")
    assert outcome.value == "6"
    assert [values(frame["slots"])["k"] for frame in drawn(outcome)[0]["frames"]] == ["3", "2", "1"]


def test_a_small_stack_fills_up_to_its_limit(mini: Kernel) -> None:
    mini.run("function down(n) { return down(n + 1); }\n%limits stack 512\n%formats text json")
    outcome = mini.execute("down(0)")
    picture = drawn(outcome)[0]
    assert outcome.error == "StackOverflow"
    calls = len(picture["frames"]) + picture["folded_frames"]
    assert calls in (15, 16) and picture["folded_frames"] > 0
    assert values(picture["frames"][-1]["slots"])["n"] == str(calls - 1)
    assert 0 <= picture["sp"] - picture["stack_limit"] < 32
    assert "limit" in outcome.displays[0]["text/plain"]


def test_an_overflow_of_the_whole_stack_is_folded(c: Kernel) -> None:
    outcome = c.execute("void down(int n) { char room[200]; down(n + 1); } down(0);")
    assert outcome.error == "StackOverflow"
    assert "more frames of" in outcome.displays[0]["text/plain"]
    assert len(outcome.report) < 3000 and len(outcome.displays[0]["text/html"]) < 100_000


def test_fixed_frames_are_listed_outermost_first_wherever_they_lie(mini: Kernel) -> None:
    inner, outer = "function inner() { show(); }", "function outer() { inner(); }"
    for definitions in ((inner, outer), (outer, inner)):
        mini.run("%reset\n%layout fixed\n%formats json")
        for definition in definitions:
            mini.run(definition)
        frames = mini.run("outer()").displays[0]["application/json"]["frames"]
        assert [frame["function"] for frame in frames] == ["outer", "inner"]


def test_a_fixed_frame_is_there_while_its_function_is_not_running(c: Kernel) -> None:
    c.run("%layout fixed\nint one(int a) { show(); return a; }\nvoid two(void) { show(); }")
    running, idle = draw(c, "one(1);")["frames"][0], draw(c, "two();")["idle_frames"]
    assert [frame["function"] for frame in idle] == ["one"]
    places = [[(slot["name"], slot["address"]) for slot in it["slots"]] for it in (running, *idle)]
    assert places[0] == places[1]
    assert len(draw(c, "%memory")["idle_frames"]) == 2


def test_the_names_of_a_cell_count_back_from_the_first_call(mini: Kernel) -> None:
    mini.run("%layout upward\nfunction f(n) { show(); }")
    picture = draw(mini, "let a = 1 in let b = 2 in f(a)")
    a, b = (slot["address"] for slot in picture["top_level"])
    assert a + 8 == b < 0 == picture["frames"][0]["slots"][0]["address"]


@pytest.mark.parametrize("layout", SLOTS)
def test_a_returned_struct_and_hidden_parameters_are_shown(c: Kernel, layout: str) -> None:
    c.run(f"%layout {layout}\nstruct pair {{ int a, b; }};")
    c.run("struct pair make(int a, ...) { show(); return (struct pair){a, 2}; }")
    slots = draw(c, "struct pair p = make(1, 5);")["frames"][0]["slots"]
    parameters = {slot["name"] for slot in slots if slot["role"] == "parameter"}
    assert parameters == {"a", "..."} | (set() if layout == "x86-64" else {"result address"})
    assert drawn(c.run("%calls"))[0]["calls"][0]["result"] == "{a = 1, b = 2}"
    steps = drawn(c.run("%trace --by call"))[0]["steps"]
    assert any("returns `{a = 1, b = 2}`" in step["sentence"] for step in steps)

"""The commands that explain code and storage: %code, %storage, %memory, %bytes and %env."""

import pytest

from harness.kernel import Kernel
from harness.pictures import draw, rows

DECLARATIONS = """
int total;
void tally(int step, double weight) {
    static int calls;
    int turn = 5, seen;
    struct { int id; char grade; } entry;
    int history[10];
    int *where = &seen;
}
"""


@pytest.mark.parametrize(
    ("layout", "prologue", "epilogue"),
    [
        (
            "x86-64",
            ["push rbp", "mov rbp, rsp", "sub rsp, 32", "mov [rbp-20], edi"],
            ["mov rsp, rbp", "pop rbp", "ret"],
        ),
        ("x86", ["push ebp", "mov ebp, esp", "sub esp, 4"], ["mov esp, ebp", "pop ebp", "ret"]),
        ("upward", ["push FP", "FP = SP - 4", "SP = SP + 8"], ["SP = FP + 4", "pop FP", "ret"]),
    ],
)
def test_code_spells_out_the_prologue_and_epilogue(
    c: Kernel, layout: str, prologue: list[str], epilogue: list[str]
) -> None:
    c.run("int twice(int n) {\n  int r = n * 2;\n  return r;\n}")
    c.run(f"%layout {layout}")
    listing = rows(draw(c, "%code twice"))
    steps = [row.get("section") or row["instruction"] for row in listing]
    assert steps == ["Prologue", *prologue, "Body", "r = n * 2", "return r", "Epilogue", *epilogue]
    assert listing[len(prologue) + 2]["source"] == "2: int r = n * 2;"


def test_code_names_the_register_of_each_argument(c: Kernel) -> None:
    c.run("struct mixed { double real; int whole; };")
    c.run("void f(char a, float b, struct mixed c, long d, int e, int f, int g, short h, int i) {}")
    steps = [row["instruction"] for row in rows(draw(c, "%code f")) if row.get("address") == ""]
    assert steps == [
        "mov [rbp-4], dil",
        "movss [rbp-8], xmm0",
        "movsd [rbp-32], xmm1",
        "mov [rbp-24], rsi",
        "mov [rbp-16], rdx",
        "mov [rbp-36], ecx",
        "mov [rbp-40], r8d",
        "mov [rbp-44], r9d",
        "mov eax, [rbp+16]",
        "mov [rbp-48], ax",
    ]


def test_a_return_address_is_the_instruction_after_its_call(mini: Kernel) -> None:
    mini.run("function leaf(n) { show(); }\nfunction root() { leaf(7); return 1; }")
    listing = [row for row in rows(draw(mini, "%code root")) if "address" in row]
    call = next(at for at, row in enumerate(listing) if "call leaf(t1)" in row["instruction"])
    slot = draw(mini, "root()")["frames"][1]["slots"][0]
    assert (slot["value"], slot["note"]) == (listing[call + 1]["address"], "cell 1, line 2")


def test_storage_places_each_c_variable_with_a_reason(c: Kernel) -> None:
    c.run("int unrelated;")
    c.run(DECLARATIONS)
    found = {row["variable"]: row for row in rows(draw(c, "%storage tally")) if "variable" in row}
    assert {name: (row["lives in"], row["could be a register"]) for name, row in found.items()} == {
        "total": ("static data", "no"),
        "step": ("stack", "yes"),
        "weight": ("stack", "yes"),
        "calls": ("static data", "no"),
        "turn": ("stack", "yes"),
        "seen": ("stack", "no"),
        "entry": ("stack", "no"),
        "history": ("stack", "no"),
        "where": ("stack", "yes"),
    }
    assert "address is taken" in found["seen"]["because"]
    assert "only ever `5`" in found["turn"]["because"]
    assert "array" in found["history"]["because"]


def test_storage_knows_why_a_mini_variable_is_on_the_heap(mini: Kernel) -> None:
    mini.run("function make(start) { var n = 1; let m = 2; &m; return proc () start; }")
    found = {row["variable"]: row for row in rows(draw(mini, "%storage make")) if "variable" in row}
    assert [found[name]["lives in"] for name in ("start", "n", "m")] == ["heap", "stack", "heap"]
    assert "closure captures" in found["start"]["because"]


@pytest.mark.parametrize("command", ["%code", "%storage"])
def test_an_unknown_function_gets_the_nearest_name(c: Kernel, command: str) -> None:
    c.run(DECLARATIONS)
    outcome = c.execute(f"{command} taly")
    assert outcome.error == "NameError" and "`tally`" in outcome.report


def test_memory_shows_the_four_segments(c: Kernel) -> None:
    c.run("int *row = malloc(8); int first(void) { return row[0]; }")
    text = c.run("%memory").displays[0]["text/plain"].lower()
    assert all(segment in text for segment in ("code", "static", "heap", "stack"))
    picture = draw(c, "%memory")
    assert [it["function"] for it in picture["code"]] == ["first"]
    addresses = [picture[segment][0]["address"] for segment in ("code", "static", "heap")]
    assert addresses == sorted(addresses)


def test_bytes_shows_padding_and_byte_order(c: Kernel) -> None:
    c.run("struct item { char tag; int count; short unset; } *it = malloc(sizeof *it);")
    c.run("it->tag = 'A'; it->count = 0x01020304;")
    found = [(row["offset"], row["part"], row["bytes"]) for row in rows(draw(c, "%bytes *it"))]
    assert found == [
        ("0", "(*it).tag", "41"),
        ("1", "padding", "?? ?? ??"),
        ("4", "(*it).count", "04 03 02 01"),
        ("8", "(*it).unset", "?? ??"),
        ("10", "padding", "?? ??"),
    ]


def test_env_maps_names_to_locations_and_locations_to_values(mini: Kernel) -> None:
    mini.run("let n = 1; let pair = {left := &n, right := new 5};")
    found = rows(draw(mini, "%env"))
    assert {row["name"]: row["location"] for row in found if "name" in row} == {
        "n": "L1",
        "pair": "L2",
    }
    assert {row["location"]: row["value"] for row in found if "value" in row} == {
        "L1": "1",
        "L2": "{left ↦ L4, right ↦ L5}",
        "L3": "5",
        "L4": "L1",
        "L5": "L3",
    }


def test_code_names_fields_and_elements_as_the_source_does(c: Kernel) -> None:
    c.run(
        "struct p { int x, y; };\n"
        "void f(struct p *a, int i) { int m[2][3]; m[i][2] = 1; a->y = 2; a[i].x = 3; }"
    )
    body = [row.get("instruction") for row in rows(draw(c, "%code f"))]
    assert {"m[i][2] = 1", "a->y = 2", "a[i].x = 3"} <= set(body)


def test_a_copied_string_is_an_array_of_characters(c: Kernel) -> None:
    picture = draw(c, 'char *whole = strdup("ann"), *part = strndup(whole, 2);')
    assert [block["type"] for block in picture["heap"]] == ["char[4]", "char[3]"]

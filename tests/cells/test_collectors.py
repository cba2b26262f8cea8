"""The copying and counting collectors, as a notebook shows them."""

import pytest

from harness.pictures import WITH_JSON, draw, shown_text, states, values

TRAIN = """function wagon(load, next) { return {load: load, next: next}; }
var train = wagon(1, wagon(2, wagon(3, null))), last = train.next.next;"""
START, OTHER = 0x4000_0000, 0x4000_1000


def heap(kernel, key):
    return {block["label"]: block.get(key) for block in draw(kernel, "%memory")["heap"]}


def sentences(stepper):
    return [step["sentence"] for step in stepper["steps"]]


def test_counting_frees_at_once_but_not_a_cycle(mini):
    mini.run("%rules collector=counting")
    mini.run("var one = {v: 1234}; var ring = {v: 5678, next: null}; ring.next = ring;")
    assert heap(mini, "count") == {"H1": 1, "H2": 2}
    mini.run("one = null; ring = null;")
    shown = shown_text(mini.run("%memory"))
    assert "5678" in shown and "garbage" in shown and "count 1" in shown and "1234" not in shown
    assert "H2, but it points at itself" in sentences(draw(mini, "%gc"))[-2]
    assert "garbage, count 1" in shown_text(mini.run("%heap"))
    mini.run("%rules collector=mark-sweep\n%gc")
    assert heap(mini, "count") == {}


def test_a_trace_shows_each_block_freed_by_the_statement_that_let_it_go(mini):
    mini.run("%rules collector=counting\n" + TRAIN)
    stepper = draw(mini, "%%trace\ntrain = null;\nlast = null;")
    counts = [{it["label"]: it["count"] for it in step["heap"]} for step in stepper["steps"]]
    assert counts == [{"H1": 2, "H2": 1, "H3": 1}, {"H1": 1}, {}]
    assert "2 blocks are freed" in sentences(stepper)[1]


def test_under_manual_collection_gc_shows_the_cascade(mini):
    mini.run("%rules collector=counting\n%gc manual\n" + TRAIN + "\ntrain = null;")
    assert heap(mini, "count") == {"H1": 2, "H2": 1, "H3": 0}
    assert sentences(draw(mini, "%gc"))[1:] == [
        "Free H3, whose count is 0. Its pointers go with it, which takes H2 to 0.",
        "Free H2, whose count is 0. Its pointers go with it, which takes H1 to 1.",
        "Done: freed 2 blocks (32 bytes) and kept 1 block (16 bytes).",
    ]
    assert heap(mini, "count") == {"H1": 1}


def test_counts_start_from_the_heap_as_it_is_and_are_undone(mini):
    mini.run(TRAIN)
    mini.run("%rules collector=counting")
    mini.run("train.next = null;")
    assert heap(mini, "count") == {"H1": 1, "H3": 1}
    mini.run("%undo")
    assert heap(mini, "count") == {"H1": 2, "H2": 1, "H3": 1}
    mini.run("%undo")
    assert heap(mini, "count") == {"H1": None, "H2": None, "H3": None}
    mini.run("%redo 2")
    mini.run("last = null;")
    assert heap(mini, "count") == {"H3": 1}


def test_frames_let_go_when_a_cell_faults(mini):
    mini.run("%rules collector=counting\nvar kept = [1];")
    failed = mini.execute("function f(a) { var own = [a]; return own[1]; }\nf(kept)")
    assert failed.error == "OutOfBounds"
    assert heap(mini, "count") == {"H1": 1}


def test_a_heap_full_of_cycles_says_why(mini):
    mini.run("%rules collector=counting\n%limits heap 64 KiB")
    full = mini.execute("while (true) { var ring = [0]; ring[0] = ring; }")
    assert full.error == "OutOfMemory" and "a cycle is never freed" in full.report


def test_copying_shows_two_spaces_and_forwards_a_shared_block_once(mini):
    mini.run("%rules collector=copying\n" + TRAIN + "\ntrain.next = last;")
    stepper = draw(mini, "%gc")
    assert sum("Copy it" in it for it in sentences(stepper)) == 2
    assert "`H3'.next` leads to H1, which has moved already" in "".join(sentences(stepper))
    blocks = {block["label"]: block for block in stepper["steps"][-2]["heap"]}
    assert {label: (it["space"], it["address"]) for label, it in blocks.items()} == {
        "H1": ("from", START),
        "H2": ("from", START + 16),
        "H3": ("from", START + 32),
        "H3'": ("to", OTHER),
        "H1'": ("to", OTHER + 16),
    }
    assert blocks["H2"]["state"] == "garbage"
    assert [(it["name"], it["target"]) for it in blocks["H3"]["slots"]] == [("forward", OTHER)]
    assert blocks["H3'"]["slots"][1]["target"] == OTHER + 16


def test_blocks_move_back_and_forth_and_the_move_is_undone(mini):
    mini.run("%rules collector=copying\nvar box = {a: 1, b: 2}, into = &box.b;")
    mini.run("%gc")
    mini.run("var next = [0];")
    assert heap(mini, "address") == {"H1": OTHER, "H2": OTHER + 16}
    mini.run("%gc")
    assert heap(mini, "address") == {"H1": START, "H2": START + 16}
    mini.run("%undo")
    assert heap(mini, "address") == {"H1": OTHER, "H2": OTHER + 16}
    assert mini.run("gc(); *into = 5; box").value == "{a := 1, b := 5}"


def test_why_follows_a_block_that_has_moved(mini):
    mini.run("%rules collector=copying\nvar box = {size: 111};")
    mini.run("gc(); box.size = 222; gc(); gc();")
    mini.run("box.size = 333;\n%gc")
    told = shown_text(mini.run("%why box.size"))
    assert all(code in told for code in ["{size: 111}", "box.size = 222", "box.size = 333"])
    assert "gc()" not in told.replace("gc(); box.size = 222; gc(); gc();", "")


def test_a_trace_of_a_move_tells_of_no_write(mini):
    mini.run("%rules collector=copying\nvar box = {size: 1};")
    stepper = draw(mini, "%%trace\ngc();\nbox.size = 2;")
    assert [step["heap"][0]["address"] for step in stepper["steps"]] == [START, OTHER, OTHER]
    assert "becomes" not in sentences(stepper)[1]
    assert values(stepper["steps"][-1]["heap"][0]["slots"]) == {"size": "2"}


@pytest.mark.parametrize("collector", ["copying", "counting"])
def test_no_collector_moves_or_frees_a_block_of_c(mini, collector):
    mini.run(f"%rules collector={collector}\nvar first = [1];")
    mini.run("%%c\nint *kept = malloc(4); *kept = 77; malloc(8);")
    mini.run("var second = [2]; first = null;")
    for _ in range(3):
        assert "8 bytes) leaked" in sentences(draw(mini, "%gc"))[-1]
        addresses = heap(mini, "address")
        assert (addresses["H2"], addresses["H3"]) == (START + 16, START + 32)
    assert states(draw(mini, "%memory")) == {"H2": "live", "H3": "garbage", "H4": "live"}
    assert mini.run("%%c\n*kept").value == "77"
    assert mini.run("second").value == "[2]"


@pytest.mark.parametrize("view", ["machine", "simple", "environment"])
@pytest.mark.parametrize("collector", ["copying", "counting"])
def test_gc_tells_of_a_heap_too_large_to_draw(mini, collector, view):
    mini.run(f"%rules collector={collector}\n%view {view}\n%gc manual\n{WITH_JSON}")
    mini.run("""var kept = null, lost = null;
    for (var i = 0; i < 100; i++) { kept = {next: kept}; lost = {next: lost}; }
    lost = null;""")
    stepper = draw(mini, "%gc")
    assert sentences(stepper)[-1].count("100 blocks (800 bytes)") == 2
    last = stepper["steps"][-1]
    assert len(last["heap"]) + last["folded_blocks"] == 100


@pytest.mark.parametrize("collector", ["copying", "counting"])
def test_fixed_frames_keep_their_blocks(mini, collector):
    mini.run(f"%layout fixed\n%rules collector={collector}")
    mini.run("""function put(place) { *place = [7]; gc(); }
    function f() { var own = [1]; put(&own); gc(); return own[0]; }""")
    assert mini.run("f()").value == "7"
    assert mini.execute(
        "function g(n, a) { if (n > 0) g(n - 1, [n]); return a; }\ng(2, [0])"
    ).error == ("NeverReturns")


@pytest.mark.parametrize("collector", ["mark-sweep", "copying", "counting"])
def test_a_heading_does_not_quote_an_argument_whose_block_has_been_used_again(mini, collector):
    mini.run(f"%rules collector={collector}")
    mini.run("""function f(text) {
      text = 0; gc(); gc();
      var other = "the second one " + text;
      show();
    }""")
    shown = shown_text(mini.run('f("the first one " + 1)'))
    assert "f(…)" in shown

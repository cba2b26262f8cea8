"""Garbage, and the collector's steps."""

from harness.kernel import Kernel
from harness.pictures import draw, states

# H2 and H1 hang from `kept`; H3 and H4 point only at each other.
HEAP = """
let kept = {next := {next := null}};
var ring = {next := null};
ring.next = {next := ring};
ring = null;
"""

LITTER = "for (var i = 0; i < 2000; i++) array(100, 0);"


def test_garbage_is_drawn_until_it_is_collected(mini: Kernel) -> None:
    expected = {"H1": "live", "H2": "live", "H3": "garbage", "H4": "garbage"}
    assert states(draw(mini, HEAP)) == expected
    assert states(draw(mini, "%heap")) == expected
    table = mini.run("%heap").displays[0]["text/plain"]
    assert "2 blocks garbage (16 bytes)" in table and "{next := H4}" in table
    mini.run("%gc")
    assert states(draw(mini, "%memory")) == {"H1": "live", "H2": "live"}


def test_gc_steps_through_roots_marks_and_sweeps(mini: Kernel) -> None:
    mini.run(HEAP)
    steps = draw(mini, "%gc")["steps"]
    assert [step["sentence"] for step in steps] == [
        "No block is marked yet. The roots are the variables in scope: `kept` and `ring`.",
        "Mark H2: the root `kept` points at it.",
        "Mark H1: `H2.next`, in a marked block, points at it.",
        "No pointer is left to follow. H3 and H4 are not marked, so they are garbage.",
        "Sweep H3, which gives back 8 bytes.",
        "Sweep H4, which gives back 8 bytes.",
        "Done: swept 2 blocks (16 bytes) and kept 2 blocks (16 bytes).",
    ]
    marked = [[block["label"] for block in step["heap"] if block["marked"]] for step in steps]
    assert marked[:3] == [[], ["H2"], ["H1", "H2"]]
    assert list(states(steps[-1])) == ["H1", "H2"]


def test_a_manual_collector_waits_to_be_asked(mini: Kernel) -> None:
    def blocks() -> int:
        picture = draw(mini, "%memory")
        return len(picture["heap"]) + picture["folded_blocks"]

    mini.run(f"%gc manual\n{LITTER}")
    assert blocks() == 2000
    assert draw(mini, "%gc")["steps"][-1]["sentence"].startswith("Done: swept 2,000 blocks")
    mini.run(f"%gc auto\n{LITTER}")
    assert 0 < blocks() < 2000


def test_gc_leaves_what_malloc_made(c: Kernel) -> None:
    c.run("int *p = malloc(4); p = NULL;")
    assert "1 block (4 bytes) leaked" in draw(c, "%gc")["steps"][-1]["sentence"]
    assert states(draw(c, "%memory")) == {"H1": "garbage"}

"""Under %%unchecked a program sees what memory really holds, and is warned."""

import pytest

from harness.kernel import Kernel
from harness.pictures import drawn

LEFTOVERS = {
    "c": "void put(void) { int secret = 41; } int get(void) { int unset; return unset; }",
    "mini": "function put() { var secret = 41; } function get() { var unset; return unset; }",
}
REUSE = {
    "c": "int *old = malloc(4); free(old); int *young = malloc(4); *young = 7; *old",
    "mini": "let old = new 1; free(old); let young = new 7; *old",
}


@pytest.mark.parametrize("language", LEFTOVERS)
def test_an_unset_local_holds_the_last_calls_leftovers(mini: Kernel, language: str) -> None:
    mini.run(f"%%{language}\n{LEFTOVERS[language]}")
    outcome = mini.run(f"%%{language}\n%%unchecked\nput(); get()")
    assert outcome.value == "41" and "`unset` is read before" in outcome.stderr
    assert mini.execute(f"%%{language}\nput(); get()").error == "Uninitialized"


@pytest.mark.parametrize("language", REUSE)
def test_a_freed_block_holds_its_new_owners_data(mini: Kernel, language: str) -> None:
    outcome = mini.run(f"%%{language}\n%%unchecked\n{REUSE[language]}")
    assert outcome.value == "7" and "has been freed" in outcome.stderr


def test_an_overrun_changes_its_neighbour(c: Kernel) -> None:
    outcome = c.run(
        "%%unchecked\nint f(void) { int guard = 1; int a[2]; a[2] = 99; return guard; } f()"
    )
    assert outcome.value == "99" and "outside" in outcome.stderr


def test_an_overrun_changes_the_return_address_and_the_kernel_lives(c: Kernel) -> None:
    c.run("%layout x86\n%formats text json")
    c.run("int kept = 5;")
    outcome = c.execute("%%unchecked\nvoid f(void) { int a[1]; a[2] = 0x1234; show(); } f();")
    assert outcome.error == "OutOfBounds" and "returns to address 0x1234" in outcome.report
    slot = drawn(outcome)[0]["frames"][0]["slots"][0]
    assert (slot["value"], slot["note"]) == ("0x00001234", "no code is there")
    assert c.run("kept").value == "5"

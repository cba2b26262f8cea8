"""A leak is reported once, by the run that made it."""

import pytest

from harness.pictures import WITH_JSON, drawn, shown_text, states

LEAKING = "int main(void) { int *p = malloc(8); *p = 1; p = NULL; }"
MENDED = LEAKING.replace("p = NULL", "free(p)")


def test_a_fixed_cell_is_not_blamed_for_its_earlier_run(c):
    code = "int *a = malloc(5 * sizeof *a); for (int i = 0; i <= 5; i++) a[i] = i; free(a);"
    assert c.execute(code).error == "OutOfBounds"
    fixed = c.run(code.replace("<=", "<"))
    assert fixed.stderr == "" and "leaked" not in shown_text(fixed)


@pytest.mark.parametrize("command", ["", "%%trace\n"])
def test_later_pictures_only_count_what_earlier_cells_lost(c, command):
    for _ in range(2):
        assert "8 bytes in 1 block leaked" in c.run(LEAKING).stderr
    mended = c.run(command + MENDED)
    text = shown_text(mended)
    assert mended.stderr == "" and "H3" in text
    assert not any(word in text for word in ("leaked", "H1", "H2"))


def test_the_commands_still_show_them(c):
    c.run(WITH_JSON)
    c.run(LEAKING)
    mended = c.run(MENDED)
    assert "H1" not in states(drawn(mended)[0]) and "1 unreachable block" in shown_text(mended)
    for command in ("%memory", "%heap", "%gc"):
        assert "H1" in shown_text(c.run(command)), command


def test_what_a_frame_holds_at_exit_is_no_leak(c):
    ended = c.run("int main(void) { int *p = malloc(8); *p = 1; exit(0); }")
    assert ended.stderr == ""
    for outcome in (ended, c.run("%memory"), c.run("%heap"), c.run("%gc")):
        assert "leaked" not in shown_text(outcome) and "Sweep" not in shown_text(outcome)
    lost = c.run("int main(void) { int *p = malloc(8); p = malloc(4); exit(0); }")
    assert "8 bytes in 1 block leaked" in lost.stderr


def test_a_leak_that_is_undone_and_made_again_is_reported_again(c):
    c.run("int *p = malloc(4);")
    for _ in range(2):
        assert "4 bytes in 1 block leaked" in c.run("p = NULL;").stderr
        c.run("%undo")
    assert c.run("free(p);").stderr == ""

"""Each command, through a real client."""

import re

import pytest

from harness.pictures import WITH_JSON, calls, picture, shown_text, values
from harness.program import REPOSITORY

COUNT_DOWN = "function down(n) {\n  if (n == 0) return 0;\n  return down(n - 1) + n;\n}"


@pytest.fixture
def mini(mini):
    mini.run(f"{WITH_JSON}\n{COUNT_DOWN}")
    return mini


def test_memory_shows_everything_or_what_names_reach(mini):
    mini.run("let near = {n := 1}\nlet far = {n := 2}")
    whole = picture(mini.run("%memory"))
    assert (len(whole["heap"]), [each["function"] for each in whole["code"]]) == (2, ["down"])
    part = picture(mini.run("%memory far"))
    assert list(values(part["static"])) == ["far"]
    assert [values(block["slots"]) for block in part["heap"]] == [{"n": "2"}]


def test_stack_looks_back_at_the_deepest_moment_or_the_fault(mini):
    assert "empty" in shown_text(mini.run("%stack"))
    mini.run("down(2)")
    assert calls(picture(mini.run("%stack"))) == ["down"] * 3
    mini.execute("function broken() { down(5); return 1 / 0; }\nbroken()")
    at_fault = mini.run("%stack")
    assert (calls(picture(at_fault)), "fault" in shown_text(at_fault)) == (["broken"], True)


def test_a_recursion_on_ten_is_drawn_whole_and_a_deeper_one_is_folded(mini):
    assert calls(picture(mini.run("down(11)"))) == ["down"] * 12
    deeper = picture(mini.run("down(12)"))
    assert (len(deeper["frames"]), deeper["folded_frames"]) == (7, 6)


def test_heap_env_storage_and_code_describe_the_notebook(mini):
    mini.run("let cell = new 4321")
    for line, words in [
        ("%heap", ["H1", "live", "4321", "cell 2"]),
        ("%env", ["cell", "4321"]),
        ("%storage down", ["n", "stack"]),
        ("%code down", ["prologue", "epilogue", "down(n - 1)"]),
    ]:
        text = shown_text(mini.run(line)).lower()
        assert [word for word in words if word.lower() not in text] == [], text
    assert "`down`" in mini.execute("%code dwon").report


def test_env_lists_only_the_functions_that_a_cell_can_name(mini):
    mini.run("let proc local(n) = n in (proc (m) local(m))(1)")
    mini.run("%%c\nint twice(int n) { return 2 * n; }")
    assert "Functions: `down` and `twice`." in shown_text(mini.run("%env"))


def test_why_says_what_is_wrong_with_a_place_that_is_gone(mini):
    mini.run("let gone = new 1; free(gone)")
    refused = mini.execute("%why *gone")
    assert (refused.error, "freed" in refused.report) == ("UsageError", True)


def test_bytes_takes_a_place_or_a_value_and_changes_nothing(c):
    c.run("struct { char tag; int count; } item = {'a', 0x1234};")
    text = shown_text(c.run("%bytes item"))
    assert "padding" in text and "34 12 00 00" in text
    assert "35 12 00 00" in shown_text(c.run("%bytes ++item.count"))
    assert c.run("item.count").value == str(0x1234)
    assert c.execute("%bytes absent").error == "NameError"


def test_gc_collects_a_cycle_and_undo_brings_it_back(mini):
    def states():
        return [block["state"] for block in picture(mini.run("%memory"))["heap"]]

    mini.run("let kept = [1]\nlet ring = {next := null}; ring.next := ring; ring := null;")
    assert states() == ["live", "garbage"]
    assert picture(mini.run("%gc"))["total"] >= 3
    assert states() == ["live"]
    mini.run("%undo")
    assert states() == ["live", "garbage"]


def test_gc_manual_lets_garbage_fill_the_heap(mini):
    litter = "for i := 1 to 2000 do array(100, 0)"
    mini.run("%limits heap 64 KiB\n%gc manual")
    assert mini.execute(litter).error == "OutOfMemory"
    mini.run(f"%gc auto\n{litter}")


def test_layout_restarts_data_and_keeps_functions(mini):
    mini.run("var data = 1;")
    assert "Data restarts" in shown_text(mini.run("%layout fixed"))
    assert mini.execute("data").error == "NameError"
    assert mini.run("down(0)").value == "0"
    assert mini.execute("down(2)").error == "NeverReturns"
    outcome = mini.run("%layout dijkstra\ndown(2)")
    assert (outcome.value, picture(outcome)["layout"]) == ("3", "dijkstra")
    assert "The layout is `dijkstra`" in shown_text(mini.run("%layout"))


def test_unchecked_lasts_for_one_cell(mini):
    mini.run("let old = new 1; free(old); let fresh = new 2")
    outcome = mini.run("%%unchecked\n*old")
    assert (outcome.value, "UseAfterFree" in outcome.stderr) == ("2", True)
    assert mini.execute("*old").error == "UseAfterFree"


def test_trace_gives_one_stepper_and_finer_kinds_give_more_steps(mini):
    kinds = ["--by call", "", "--by=expression", "--by instruction"]
    totals = [picture(mini.run(f"%%trace {kind}\ndown(2)"))["total"] for kind in kinds]
    assert totals == sorted(set(totals))


def test_a_window_keeps_the_kind_of_step_and_repeats_no_input_or_output(mini):
    whole = picture(mini.run("%%trace --by call\nprint(down(read))", inputs=["3"]))
    outcome = mini.run("%trace 3..5")
    window = picture(outcome)
    assert (window["total"], window["steps"]) == (whole["total"], whole["steps"][2:5])
    assert outcome.stdout == ""
    assert mini.execute("%trace 9000..9001").error == "UsageError"


def test_a_long_trace_says_how_to_see_the_rest(mini):
    outcome = mini.run("%%trace\nvar n = 0;\nwhile (n < 500)\n  n += 1;")
    assert (len(picture(outcome)["steps"]), "%trace 201.." in shown_text(outcome)) == (200, True)


def test_a_trace_ends_at_the_fault(mini):
    outcome = mini.execute("%%trace\nvar n = 0;\nn = 1 / n;")
    assert outcome.error == "DivideByZero"
    assert picture(outcome)["steps"][-1]["line"] == 3


def test_calls_has_arguments_and_results(mini):
    outcome = mini.run("down(2)\n%calls")
    assert re.findall(r"down\((\d)\) → (\d)", shown_text(outcome)) == [
        ("2", "3"),
        ("1", "1"),
        ("0", "0"),
    ]
    mini.execute('down("x")')
    assert picture(mini.run("%calls"))["calls"][0]["returned"] is False


def test_why_lists_writes_newest_first(mini):
    mini.run("let account = {sum := 0}\nfunction pay(to, n) { to.sum = to.sum + n; }")
    mini.run("pay(account, 5);")
    mini.run("let alias = &account.sum\n*alias := 7;")
    writes = picture(mini.run("%why account.sum"))["writes"]
    assert [(each["value"], each["source"], each["line"], each["cell"]) for each in writes] == [
        ("7", "cell 4", 2, "cell 4"),
        ("5", "cell 2", 2, "cell 3"),
        ("0", "cell 2", 1, "cell 2"),
    ]


def test_undo_counts_only_cells_that_changed_something(mini):
    for code in ("let box = [1]", "box[0] := 2;", "box[0]", "%heap", "free(box);"):
        mini.run(code)
    assert shown_text(mini.run("%undo 2")).startswith(
        "Undid cell 6, cell 3. It passed over cell 4,"
    )
    assert mini.run("box").value == "[1]"
    assert "no further" in shown_text(mini.run("%undo 50"))
    assert mini.execute("down").error == "NameError"


def test_undo_restores_a_layout_and_a_reset(mini):
    mini.run("var data = 1;")
    mini.run("%layout x86")
    mini.run("%reset")
    assert mini.execute("down").error == "NameError"
    mini.run("%undo 2")
    outcome = mini.run("down(data)")
    assert (outcome.value, picture(outcome)["layout"]) == ("1", "x86-64")


@pytest.mark.parametrize("ending", ["", "1 / 0", "%reset", "%layout x86", "%limits stack 16"])
def test_try_puts_everything_back(mini, ending):
    mini.run("let box = [1]")
    before = picture(mini.run("%memory"))
    tried = mini.execute(f"%%try\n%formats png\nprint(box); free(box); let extra = 1;\n{ending}")
    assert tried.stdout == "[1]\n"
    assert picture(mini.run("%memory")) == before
    assert mini.run("down(3)").value == "6"


def test_expect_shows_the_report_and_lets_queued_cells_run(mini):
    failing = mini.client.execute("%%expect OutOfBounds\nvar row = [1];\nrow[1]")
    queued = mini.client.execute("row")
    outcome = mini.outcome(failing)
    assert (outcome.error, outcome.contents("error")) == (None, [])
    assert "OutOfBounds" in shown_text(outcome) and "row[1]" in shown_text(outcome)
    assert mini.outcome(queued).value == "[1]"


def test_expect_fails_on_any_other_outcome(mini):
    assert mini.execute("%%expect Overflow\n1").error == "AssertionFailed"
    other = mini.execute("%%expect Overflow\n1 / 0")
    assert (other.error, "DivideByZero" in other.report) == ("AssertionFailed", True)
    for error, code in [("SyntaxError", "1 +"), ("UsageError", "%nonsense")]:
        assert error in shown_text(mini.run(f"%%expect {error}\n{code}"))


def test_time_is_no_part_of_the_output(mini):
    outcome = mini.run("%%time\nprint(1); 2")
    assert (outcome.stdout, outcome.value) == ("1\n", "2")
    assert re.fullmatch(r"The cell took [\d.]+ m?s\.", shown_text(outcome))


def test_show_off_stops_only_automatic_pictures(mini):
    assert mini.run("%show off\nvar n = down(1);").displays == []
    assert len(mini.run("show(); n = 5;").displays) == 1
    assert "off" in shown_text(mini.run("%show"))
    assert len(mini.run("%show auto\nn = 6;").displays) == 1


def test_formats_choose_the_renderings(mini):
    for names, types in [
        ("png", {"image/png"}),
        ("json, html", {"application/json", "text/html"}),
    ]:
        assert set(mini.run(f"%formats {names}\n%memory").displays[0]) == types
    assert shown_text(mini.run("%formats")).endswith("html json")


def test_a_small_stack_can_be_watched_filling(mini):
    mini.run("%limits stack 256")
    assert "256 bytes" in shown_text(mini.run("%limits"))
    outcome = mini.execute("down(100)")
    assert (outcome.error, picture(outcome)["stack_limit"] is None) == ("StackOverflow", False)
    assert mini.run("%limits stack default\ndown(100)").value == "5050"


def test_the_documented_limits_are_the_real_ones(mini):
    html = mini.run("%formats html\n%limits").displays[0]["text/html"]
    rows = [re.findall(r"<td.*?>(.*?)</td>", row) for row in re.findall(r"<tr.*?</tr>", html)]
    real = [[re.sub(r"</?code.*?>", "`", cell) for cell in row] for row in rows if len(row) == 3]
    lines = (REPOSITORY / "docs/limits.md").read_text(encoding="utf-8").splitlines()
    documented = [line[2:-2].split(" | ") for line in lines if re.match(r"\| .* \| \d", line)]
    assert len(real) > 20 and documented == real


def test_every_command_has_help_whose_example_runs_and_is_documented(mini, tmp_path):
    (tmp_path / "lists.mini").write_text("1")
    manual = (REPOSITORY / "docs/commands.md").read_text(encoding="utf-8")
    overview = shown_text(mini.run("%help"))
    commands = mini.request("complete_request", {"code": "%"})["matches"]
    assert len(commands) > 20
    for command in commands:
        assert command in overview and f"`{command}" in manual
        example = shown_text(mini.run(f"%help {command}")).split("\n\n")[-1]
        assert command in example
        mini.run(example)


def test_help_knows_every_topic_that_it_offers_and_the_library(mini):
    for topic in mini.request("complete_request", {"code": "%help "})["matches"]:
        assert topic.lower() in shown_text(mini.run(f"%help {topic}")).lower()
    assert "void *malloc(size_t" in shown_text(mini.run("%help malloc"))
    assert "`%help pictures`" in mini.execute("%help picture").report

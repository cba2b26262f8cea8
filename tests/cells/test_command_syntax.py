"""Where commands may stand, and what is said when one is misused."""

import pytest

from harness.pictures import WITH_JSON, drawn, shown_text, values


def test_line_commands_run_in_order_with_the_code(mini):
    outcome = mini.run(f"{WITH_JSON}\nvar n = 1;\n%memory\nn = 2; n\n  %memory n // again\nn * 10")
    assert [values(each["static"]) for each in drawn(outcome)] == [{"n": "1"}, {"n": "2"}]
    assert [result["data"]["text/plain"] for result in outcome.contents("execute_result")] == ["20"]


def test_cell_commands_stack_in_any_order(mini):
    mini.run("%%c\nint n = 1;")
    outcome = mini.run("\n// a trial\n%%try\n%%time\n%%c\n%%expect DivideByZero\nn = 0; 1 / n")
    assert "DivideByZero" in shown_text(outcome) and "The cell took" in shown_text(outcome)
    assert mini.run("%%c\nn").value == "1"


@pytest.mark.parametrize("language", ["mini", "c"])
def test_a_percent_sign_in_code_is_code(start_kernel, language):
    kernel = start_kernel(language)
    kernel.run({"mini": "var", "c": "int"}[language] + " heap = 4, mode = 5, n = 6, rest = 0;")
    for code, value in [
        ("/*\n%reset\n*/ heap", "4"),
        ("(11\n%heap\n)", "3"),
        ("11\n% heap", "3"),
        ("11\n%n", "5"),
        ("11\n%mode", "1"),
        ("rest = 11\n%heap;\nrest", "3"),
    ]:
        assert kernel.run(code).value == value, code


def test_pasted_white_space_changes_nothing(mini):
    mini.run("\ufeff%formats\u00a0json\u2003text\r\n")
    outcome = mini.run("\ufeff%%try\u00a0\r\nvar 값 = 3;\r\n\u3000%memory\u00a0값\u200b\r\n")
    assert [values(each["static"]) for each in drawn(outcome)] == [{"값": "3"}]


def test_misuse_says_what_to_type_and_changes_nothing(mini):
    mini.run("var n = 1;")
    for line, advice in [
        ("%memroy", "`%memory`"),
        ("%mem", "`%memory`"),
        ("%time", "`%%time`"),
        ("%%heap", "`%heap`"),
        ("%matplotlib inline", "`%help`"),
        ("%", "`%help`"),
        ("%%trace", "must come first"),
        ("%heap now", "Type `%heap`"),
        ("%layout upwards", "Did you mean `upward`?"),
        ("%gc off", "`auto`, `manual`"),
        ("%code", "`%code FUNCTION`"),
        ("%why", "`%why PLACE`"),
        ("%undo 0", "`%undo 2`"),
        ("%trace 9..3", "`%trace 501..510`"),
        ("%trace 1..3 --by step", "`instruction`"),
        ("%formats gif", "`html`, `svg`, `png`, `text`, `json`"),
        ("%limits stack", "`%limits stack 256`"),
        ("%limits stack 4 GiB", "from 16 bytes to 128 MiB"),
        ("%show on", "`auto`, `off`"),
        ("%load", "`%load FILE…`"),
    ]:
        outcome = mini.execute(f"n = 2; print(n);\n{line}")
        assert (outcome.error, outcome.stdout) == ("UsageError", ""), line
        assert advice in outcome.report and "cell" in outcome.report, outcome.report
    assert mini.run("n").value == "1"


def test_cell_commands_are_checked_too(mini):
    for lines, advice in [
        ("%%expect", "`%%expect UseAfterFree`"),
        ("%%expect useafterfree", "Did you mean `UseAfterFree`?"),
        ("%%trace call", "`--by`"),
        ("%%c\n%%mini", "one language"),
    ]:
        outcome = mini.execute(f"{lines}\n1")
        assert (outcome.error, advice in outcome.report) == ("UsageError", True), outcome.report


def test_a_slip_after_an_expression_is_still_recognised(mini):
    assert "`%calls`" in mini.execute("1 + 1\n%cals").report


def test_a_late_syntax_error_stops_the_whole_cell(mini):
    outcome = mini.execute("%show off\nvar n = 1; print(n);\n%memory\nn + )")
    assert (outcome.error, outcome.stdout, outcome.displays) == ("SyntaxError", "", [])
    assert "cell 1, line 4" in outcome.report
    assert mini.execute("n").error == "NameError"
    assert mini.run("var m = 1;").displays != []


def test_code_that_cannot_be_checked_ahead_says_what_became_of_the_commands(mini):
    mini.run("var kept = 1;")
    mini.run("kept = 2;")
    assert "taken back" in mini.execute("%reset\n1 +").report
    assert "taken back" in mini.execute("%undo\n1 +").report
    assert mini.run("kept").value == "2"
    assert "`%trace`" in mini.execute("%%trace").report


def test_a_command_inside_a_function_is_explained(mini):
    outcome = mini.execute("function f() {\n  var n = 1;\n  %memory\n}")
    assert (outcome.error, "`show()`" in outcome.report) == ("SyntaxError", True)


def test_a_command_that_fails_keeps_the_code_before_it(mini):
    outcome = mini.execute("var total = 4;\n%memory totl")
    assert (outcome.error, "`total`" in outcome.report) == ("NameError", True)
    assert mini.run("total").value == "4"

"""Changing the rules: the commands, what follows a change, and what the pictures show."""

from pathlib import Path

import pytest

from harness.debugger import Debugger
from harness.kernel import Kernel, Outcome
from harness.program import stackbook

FREE_NAME = "let x = 1 in let f = proc (y) x + y in let x = 10 in f(1)"
ALIASING = """
var i, a;
function p(x) { i = i + 1; x = x + 5; a[0] = a[0] + 100; }
function go() { i = 0; a = [10, 20]; p(a[i]); print(a[0], a[1]); }
"""
PRINTED = {
    "value": "110 20\n",
    "reference": "115 20\n",
    "value-result": "15 20\n",
    "name": "110 25\n",
    "need": "110 20\n",
}
ADDER = "function adder(n) { return function (m) { return n + m; }; }"
COUNT = "function count(n, sum) { if (n == 0) return sum; return count(n - 1, sum + n); }"


def shown(outcome: Outcome) -> str:
    return "\n".join(each["text/plain"] for each in outcome.displays)


def row(picture: str, note: str) -> str:
    return next(line for line in picture.splitlines() if note in line)


def test_rules_for_one_cell_end_with_it(mini: Kernel) -> None:
    assert mini.run(f"%%rules scope=dynamic\n{FREE_NAME}").value == "11"
    assert mini.run(FREE_NAME).value == "2"
    for failing in ["1 / 0", "let", "%%try\n1 / 0", "%nonsense"]:
        assert mini.execute(f"%%rules scope=dynamic\n{failing}").error
        assert mini.run(FREE_NAME).value == "2"
    mini.run("%%rules scope=dynamic\nvar x = 1; function get() { return x; }")
    assert mini.run("let x = 2 in get()").value == "1"


def test_what_is_defined_follows_the_rules_and_undo_goes_back(mini: Kernel) -> None:
    mini.run(ALIASING)
    for passing, printed in PRINTED.items():
        assert mini.run(f"%rules passing={passing}\ngo()").stdout == printed
    mini.run("%undo")
    assert "passing=name" in shown(mini.run("%rules"))
    assert mini.run("%%try\ngo()").stdout == PRINTED["name"]
    mini.run("%redo")
    assert mini.run("go()").stdout == PRINTED["need"]
    mini.run("%rules passing=reference\n%layout x86\nvar i, a;")
    assert mini.run("go()").stdout == PRINTED["reference"]
    assert "passing=reference" in shown(mini.run("%reset\n%rules"))


def test_stored_procedures_follow_and_nothing_runs_again(mini: Kernel) -> None:
    mini.run(f"""{ADDER}
        print("once");
        function bump(x) {{ x += 1; }}
        var table = {{bump: bump, all: [adder(5), len]}}, k = 1;""")
    mini.run("function bump(x) { x += 100; }")
    assert mini.run("%rules passing=reference").stdout == ""
    assert mini.run("table.bump(k); bump(k); k").value == "102"
    for passing in PRINTED:
        code = f"%rules passing={passing}\ntable.all[0](table.all[1]('abc'))"
        assert mini.run(code).value == "8"


def test_names_keep_the_meaning_that_they_had(mini: Kernel) -> None:
    mini.run("var k = 0; function size(a) { return len(a); } function set() { k = 1; }")
    mini.run("const k = 5; function len(a) { return 7; }")
    assert mini.run("size([1, 2])").value == "7"
    mini.run("%rules tailcalls=on")
    assert mini.run("size([1, 2])").value == "7"
    assert mini.execute("set()").error == "ReadOnly"


@pytest.mark.parametrize(
    ("made", "called"),
    [("passing=name", "passing=value"), ("closures=heap", "closures=static-link")],
)
def test_a_closure_that_cannot_follow_says_so(mini: Kernel, made: str, called: str) -> None:
    mini.run(f"%rules {made}\n{ADDER}\nvar add = adder(2 + 3);")
    outcome = mini.execute(f"%%rules {called}\nadd(1)")
    assert outcome.error == "TypeError" and made in outcome.report
    assert mini.run("add(1)").value == "6"


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("%rules scope=dynamic closures=static-link", "nothing is captured"),
        ("%rules tailcalls=on\n%rules scope=dynamic", "frame that it would replace"),
        ("%%rules passing=value-result tailcalls=on\n1", "copy back"),
        ("%layout fixed\n%rules tailcalls=on", "layout=fixed"),
        ("%rules scope=dynamic\n%layout fixed", "no stack"),
        ("%rules pasing=name", "Did you mean `passing`"),
        ("%rules passing=nane", "Did you mean `name`"),
        ("%rules passing", "passing=need"),
        ("%rules scope=static scope=dynamic", "twice"),
        ("%%rules\n1", "needs a rule"),
        ("%%compare scope tailcalls\nprint(1)", "no meaning"),
        ("%%compare passing layout\n1", "12 runs"),
        ("%%compare passing", "needs code"),
        ("%%compare passing\n%%trace\n1", "both"),
    ],
)
def test_refusals_give_the_reason(mini: Kernel, cell: str, reason: str) -> None:
    outcome = mini.execute(cell)
    assert outcome.error == "UsageError" and reason in outcome.report and outcome.stdout == ""


def test_pictures_show_each_rule(mini: Kernel) -> None:
    def picture(rules: str, code: str) -> str:
        return shown(mini.run(f"%%rules {rules}\n%show off\n{code}"))

    mini.run("var x = 1; function get() { show(); return x; } function mid(x) { return get(); }")
    assert "mid.x" in row(picture("scope=dynamic", "mid(2)"), "the binding found")
    mini.run("function use(v) { show(); v + 0; show(); } var a = [7];")
    assert "H1[0]" in row(picture("passing=reference", "use(a[0])"), "by reference")
    assert "H1[0]" in row(picture("passing=value-result", "use(a[0])"), "for the copy back")
    assert "thunk a[0]" in picture("passing=name", "use(a[0])")
    before, after = mini.run("%%rules passing=need\nuse(a[0] * 111)").displays
    assert "777" not in before["text/plain"] and "777" in after["text/plain"]
    nested = "function outer() { var n = 1; function inner() { show(); return n; } inner(); }"
    linked = picture("closures=static-link", f"%reset\n{nested}\nouter()")
    assert "outer.static link" in linked and "H1" not in linked
    down = "function down(n) { if (n == 0) return show(); return down(n - 1); }\ndown(987)"
    assert "987" in row(picture("tailcalls=on", down), "times reused")


def test_tail_calls_in_steppers_and_call_trees(mini: Kernel) -> None:
    mini.run(f"%limits stack 4 KiB\n{COUNT}")
    assert mini.execute("count(100000, 0)").error == "StackOverflow"
    assert mini.run("%rules tailcalls=on\ncount(100000, 0)").value == "5000050000"
    steps = shown(mini.run("%%trace --by call\ncount(2, 0)"))
    assert "is called and reuses its caller's frame" in steps
    calls = [line for line in shown(mini.run("%calls")).splitlines() if "count(" in line]
    assert [line.split(" → ")[1] for line in calls] == ["(tail call)", "(tail call)", "3"]
    assert "5,001 calls" in shown(mini.run("count(5000, 0)\n%calls"))
    assert "5000" in row(shown(mini.run("%stack")), "times reused")
    assert "tail call count" in shown(mini.run("%code count"))


def test_a_comparison_shows_each_run_and_changes_nothing(mini: Kernel) -> None:
    mini.run(f"{ALIASING}\ni = 77;")
    outcome = mini.run("%%compare passing\ngo(); 10 / (a[0] - 15)")
    (display,) = outcome.displays
    sides = display["text/plain"].split("passing=")[1:]
    for side, (passing, printed) in zip(sides, PRINTED.items(), strict=True):
        assert side.startswith(passing) and printed in side
        assert ("DivideByZero" in side) == (passing == "value-result")
    assert outcome.stdout == "" and outcome.value is None and "image/png" in display
    assert mini.run("i").value == "77"
    assert mini.run("go()").stdout == PRINTED["value"]
    assert mini.execute("%%compare scope\nlet").error == "SyntaxError"


def test_layouts_are_compared_in_c(c: Kernel) -> None:
    c.run("int kept; size_t word(void) { return sizeof(void *); }\nkept = 5;")
    wide, narrow = shown(c.run("%%compare layout=x86-64,x86\nword()")).split("layout=")[1:]
    assert "=> 8" in wide and "=> 4" in narrow
    assert c.run("kept + word()").value == "13"


def test_run_takes_rules(tmp_path: Path) -> None:
    path = tmp_path / "alias.mini"
    path.write_text(f"{ALIASING}\ngo();")
    assert stackbook("run", "--rules", "passing=name,scope=dynamic", path).stdout == PRINTED["name"]
    assert "value-result" in stackbook("run", "--rules", "passing=copy", path).stderr
    refused = stackbook("run", "--rules", "tailcalls=on", "--layout", "fixed", path)
    assert refused.returncode == 65 and "no meaning" in refused.stderr


def test_the_debugger_sees_through_a_thunk(mini: Kernel) -> None:
    code = "function twice(x) {\n  var first = x;\n  return first + x;\n}"
    mini.run(code)
    mini.run("%rules passing=need")
    debugger = Debugger(mini)
    debugger.set_breakpoints(code, 3)
    debugger.start("twice(20 + 1)")
    debugger.stop()
    assert [it["value"] for it in debugger.scope("Locals").values()] == ["21", "21"]
    frame = debugger.frames()[0]["id"]
    assert debugger.ask("evaluate", expression="x + 1", frameId=frame)["result"] == "22"
    debugger.ask("continue", threadId=1)
    assert debugger.finish().value == "42"

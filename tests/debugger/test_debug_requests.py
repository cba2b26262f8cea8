"""The debugger through a real jupyter_client."""

from harness.debugger import Debugger

TOTAL = """function total(list) {
  if (list == null) return 0;
  var rest = total(list.next);
  return list.value + rest;
}"""

CALLER = """var list = {value := 1, next := {value := 2, next := null}};
print("before");
var sum = total(list);
sum"""


def values(variables):
    return {name: variable["value"] for name, variable in variables.items()}


def stopped_in_total(kernel):
    kernel.run(TOTAL)
    debugger = Debugger(kernel)
    debugger.set_breakpoints(TOTAL, 4)
    debugger.start(CALLER)
    assert debugger.stop()["reason"] == "breakpoint"
    return debugger


def test_a_breakpoint_in_an_earlier_cell_shows_the_stack_and_the_output_so_far(mini):
    debugger = stopped_in_total(mini)
    assert debugger.stack() == [("total(H1)", 4), ("total(H2)", 3), ("top level", 3)]
    texts = [debugger.ask("source", source=f["source"])["content"] for f in debugger.frames()]
    assert texts == [TOTAL, TOTAL, CALLER]
    assert debugger.printed() == "before\n"
    information = debugger.ask("debugInfo")
    assert information["stoppedThreads"] == [1]
    assert [each["breakpoints"] for each in information["breakpoints"]] == [[{"line": 4}]]

    debugger.set_breakpoints(TOTAL)
    debugger.ask("continue", threadId=1)
    assert debugger.finish().value == "3"
    assert debugger.ask("debugInfo")["stoppedThreads"] == []


def test_variables_expand_through_records(mini):
    debugger = stopped_in_total(mini)
    assert values(debugger.scope("Locals")) == {"list": "{value := 2, next := null}", "rest": "0"}
    first = debugger.expand(debugger.scope("Locals", frame=1)["list"])
    assert values(debugger.expand(first["next"])) == {"value": "2", "next": "null"}
    assert (first["value"]["type"], first["value"]["variablesReference"]) == ("integer", 0)
    assert list(debugger.scope("Globals")) == ["list"]


def test_variables_expand_through_pointers_and_long_arrays_in_groups(c):
    debugger = Debugger(c)
    code = """struct pair { int a; int *b; };
int main(void) {
  int row[250] = {[249] = 9};
  struct pair pair = {1, &row[249]}, *p = &pair;
  return 0;
}"""
    debugger.set_breakpoints(code, 5)
    debugger.start(code)
    debugger.stop()
    variables = debugger.scope("Locals")
    assert values(debugger.expand(debugger.expand(variables["p"])["b"])) == {"*b": "9"}
    groups = debugger.expand(variables["row"])
    assert list(groups) == ["[0 … 99]", "[100 … 199]", "[200 … 249]"]
    assert debugger.expand(groups["[200 … 249]"])["[249]"]["value"] == "9"
    assert debugger.ask("evaluate", expression="*p->b + row[249]")["result"] == "18"
    made = debugger.ask("evaluate", expression="(struct pair){5, p->b}")
    assert values(debugger.expand(debugger.expand(made)["b"])) == {"*b": "9"}


def test_a_breakpoint_is_reported_where_it_is_or_as_not_verified(c):
    debugger = Debugger(c)

    def placed(code, *lines):
        source = {"path": debugger.ask("dumpCell", code=code)["sourcePath"]}
        body = debugger.ask(
            "setBreakpoints", source=source, breakpoints=[{"line": n} for n in lines]
        )
        return [(each["line"], each["verified"]) for each in body["breakpoints"]]

    code = "%%time\nint f(int n) {\n  // double it\n  return 2 * n;\n}\nf(4)\n// the end"
    expected = [(4, True), (6, True), (7, False), (99, False)]
    assert placed(code, 2, 6, 7, 99) == expected
    assert debugger.ask("debugInfo")["breakpoints"][0]["breakpoints"] == [{"line": 4}, {"line": 6}]
    assert not debugger.respond("evaluate", expression="f(1)")["success"]
    caller = "\nf(5)"
    assert placed(caller, 1) == [(1, False)]

    debugger.start(code)
    debugger.stop()
    assert placed(code, 2, 6, 7, 99) == expected
    assert placed(code) == []
    debugger.ask("continue", threadId=1)
    debugger.finish()
    debugger.start(caller)
    debugger.stop()
    assert debugger.stack() == [("top level", 2)]


def test_every_variable_of_a_c_call_can_be_opened_and_evaluated(c):
    debugger = Debugger(c)
    code = """struct point { int x; union { int y; char c; }; int *more; };
int f(int a[], int grid[][2], struct point *q, int (*row)[2]) {
  static int calls = 41;
  int x = 1;
  struct point p = {3, {4}, &x};
  { int x = 2;
    return x + calls; }
}
int marks[3] = {7, 8, 9}, table[2][2] = {{1, 2}, {3, 4}}, pair[2] = {5, 6};
f(marks, table, &(struct point){5, {6}, marks + 1}, &pair)"""
    debugger.set_breakpoints(code, 7)
    debugger.start(code)
    debugger.stop()
    frame = debugger.frames()[0]["id"]

    def evaluate(expression):
        return debugger.ask("evaluate", expression=expression, frameId=frame)["result"]

    def leaves(variables):
        for variable in variables.values():
            if variable["variablesReference"]:
                yield from leaves(debugger.expand(variable))
            elif "evaluateName" in variable:
                yield variable["evaluateName"], variable["value"]

    assert evaluate("calls + 1") == "42"
    variables = debugger.scope("Locals")
    assert values(debugger.expand(variables["a"])) == {"[0]": "7", "[1]": "8", "[2]": "9"}
    assert (variables["x (shadowed)"]["value"], variables["x"]["value"]) == ("1", "2")
    found = dict(leaves(variables))
    assert {"p.x", "p.y", "*p.more", "q->y", "q->more[1]", "grid[1][0]", "(*row)[1]"} < set(found)
    assert {expression: evaluate(expression) for expression in found} == found


def test_a_name_means_the_static_of_the_file_that_is_paused(c):
    c.run("%%file a.c\nstatic int count = 1;\nint stop(void);\nint a(void) { return stop(); }")
    c.run("%%file b.c\nstatic int count = 2;")
    c.run("%load a.c b.c")
    debugger, code = Debugger(c), "int stop(void) {\n  return 0;\n}\na()"
    debugger.set_breakpoints(code, 2)
    debugger.start(code)
    debugger.stop()
    frames = [frame["id"] for frame in debugger.frames()[:2]]
    answers = [debugger.ask("evaluate", expression="count", frameId=it) for it in frames]
    assert [answer["result"] for answer in answers] == ["2", "1"]


def test_an_expression_is_evaluated_in_its_frame_and_changes_nothing(mini):
    debugger = stopped_in_total(mini)
    inner, outer, _ = (frame["id"] for frame in debugger.frames())
    for frame, expression, expected in [
        (inner, "list.value := 50", "50"),
        (inner, "list.value", "2"),
        (outer, "list.value + total(list)", "4"),
    ]:
        assert debugger.ask("evaluate", expression=expression, frameId=frame)["result"] == expected
    made = debugger.ask("evaluate", expression="{fresh := [list.value + 1]}", frameId=inner)
    assert values(debugger.expand(debugger.expand(made)["fresh"])) == {"[0]": "3"}
    refused = debugger.respond("evaluate", expression="1 / rest", frameId=inner)
    assert not refused["success"]
    assert refused["message"].startswith("DivideByZero")


def test_steps_go_both_ways_and_print_once(mini):
    mini.run(TOTAL)
    debugger = Debugger(mini)
    assert debugger.capabilities["supportsStepBack"]
    debugger.set_breakpoints(CALLER, 2)
    debugger.start(CALLER)
    debugger.stop()
    assert debugger.move("next") == ("top level", 3)
    assert debugger.move("stepIn") == ("total(H2)", 2)
    assert debugger.move("next") == ("total(H2)", 3)
    assert debugger.move("stepBack") == ("total(H2)", 2)
    assert debugger.move("stepOut") == ("top level", 3)
    assert debugger.move("reverseContinue") == ("top level", 2)
    debugger.ask("continue", threadId=1)
    outcome = debugger.finish()
    assert (outcome.stdout, outcome.value) == ("before\n", "3")


def test_a_running_cell_answers_pauses_and_can_be_interrupted_while_paused(mini):
    mini.run("var n = 0;")
    debugger = Debugger(mini)
    before = debugger.ask("inspectVariables")
    debugger.start("while (true) n++;")
    assert debugger.ask("inspectVariables") == before
    debugger.ask("pause", threadId=1)
    assert debugger.stop()["reason"] == "pause"
    reached = debugger.scope("Globals")["n"]["value"]
    mini.interrupt()
    assert debugger.finish().error == "Interrupted"
    assert [each["value"] for each in debugger.ask("inspectVariables")["variables"]] == [reached]


def test_a_breakpoint_set_while_the_cell_runs_is_hit(mini):
    debugger = Debugger(mini)
    code = "var n = 0;\nwhile (true)\n  n++;"
    debugger.start(code)
    debugger.set_breakpoints(code, 3)
    assert debugger.stop()["reason"] == "breakpoint"


def test_requests_are_answered_while_a_cell_waits_for_input(mini):
    debugger = Debugger(mini)
    debugger.start("read + 1", allow_stdin=True)
    mini.client.get_stdin_msg(timeout=30)
    assert debugger.ask("inspectVariables") == {"variables": []}
    assert not debugger.respond("stackTrace", threadId=1)["success"]
    mini.client.input("4")
    assert debugger.finish().value == "5"


def test_a_fault_stops_only_when_asked_and_then_ends_the_cell(mini):
    mini.run("function down(n) { return 1 + down(n + 1); }\n%limits stack 16384")
    debugger = Debugger(mini)
    debugger.start("down(0)")
    assert debugger.finish().error == "StackOverflow"

    (faults,) = debugger.capabilities["exceptionBreakpointFilters"]
    debugger.ask("setExceptionBreakpoints", filters=[faults["filter"]])
    debugger.start("down(0)")
    stop = debugger.stop()
    assert (stop["reason"], stop["text"]) == ("exception", "StackOverflow")
    assert debugger.ask("exceptionInfo", threadId=1)["exceptionId"] == "StackOverflow"
    assert list(debugger.scope("Locals")) == ["StackOverflow", "n"]
    trace = debugger.ask("stackTrace", threadId=1)
    assert len(trace["stackFrames"]) == 200 < trace["totalFrames"]
    debugger.ask("continue", threadId=1)
    assert debugger.finish().error == "StackOverflow"


def test_the_rich_view_is_the_memory_picture(mini):
    debugger = stopped_in_total(mini)
    stopped = debugger.ask("richInspectVariables", variableName="rest", frameId=1)["data"]
    assert "total(H1)" in stopped["text/html"]

    debugger.ask("disconnect", restart=False, terminateDebuggee=False)
    assert debugger.finish().value == "3"
    idle = debugger.ask("richInspectVariables", variableName="list")["data"]["text/plain"]
    assert "H1" in idle
    assert "sum" not in idle


def test_the_rich_view_follows_the_chosen_view(mini):
    mini.run("%view simple")
    debugger = stopped_in_total(mini)
    stopped = debugger.ask("richInspectVariables", variableName="rest", frameId=1)["data"]
    assert "total(H1)" in stopped["text/plain"] and "0x" not in stopped["text/plain"]

    debugger.ask("disconnect", restart=False, terminateDebuggee=False)
    debugger.finish()
    idle = debugger.ask("richInspectVariables", variableName="list")["data"]["text/plain"]
    assert "H1" in idle and "0x" not in idle


def test_requests_that_make_no_sense_are_refused_with_a_reason(mini):
    debugger = stopped_in_total(mini)
    stale = debugger.scope("Locals")["list"]["variablesReference"]
    debugger.move("continue")
    for command, arguments in [
        ("variables", {"variablesReference": stale}),
        ("variables", {"variablesReference": "x"}),
        ("scopes", {"frameId": 99}),
        ("evaluate", {}),
        ("dumpCell", {"code": 5}),
        ("setBreakpoints", {}),
        ("source", {"source": {"path": "notes.txt"}}),
        ("restartFrame", {}),
    ]:
        response = debugger.respond(command, **arguments)
        assert not response["success"]
        assert response["message"].endswith(".")
    assert debugger.stack()[0] == ("total(H2)", 4)


def test_disconnecting_can_end_the_cell(mini):
    debugger = stopped_in_total(mini)
    debugger.ask("disconnect", terminateDebuggee=True)
    assert debugger.finish().error == "Interrupted"
    assert mini.run("list.value").value == "1"

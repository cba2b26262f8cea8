"""Each command and request, at a lecture's size and at 10 and 1,000 times that."""

import json
from collections.abc import Iterator

from benchmarks.client import Json, Kernel, execution, launched
from benchmarks.measuring import Timed, median, repeated
from benchmarks.tables import duration, table

SIZES = [10, 100, 10_000]
ROUNDS = 5

FUNCTIONS = """
function chain(n) { if (n == 0) return null; return {value: n, next: chain(n - 1)}; }
function length(list) {
  if (list == null)
    return 0;
  return 1 + length(list.next);
}
"""
# The line of `return 0`, which runs at the deepest moment.
DEEPEST_LINE = 5

NUMBERED_FUNCTION = {
    "mini": "function f#(a, b) {\n var sum = 0;\n for (var i = a; i < b; i++) sum += i * #;\n"
    " return sum;\n}\n",
    "c": "int f#(int a, int b) {\n int sum = 0;\n for (int i = a; i < b; i++) sum += i * #;\n"
    " return sum;\n}\n",
}

Results = Iterator[tuple[str, Timed]]


def measure() -> str:
    columns = [dict([*in_mini(size), *compiling(size), *debugging(size)]) for size in SIZES]
    rows = [[name, *(duration(column[name].seconds) for column in columns)] for name in columns[0]]
    method = (
        "Memory holds a list of N records and N more that are garbage, and the last cell made N "
        "nested calls. Compilation and completion have N functions of five lines. From the request "
        f"to `idle`, drawing included; medians of {ROUNDS}."
    )
    return table("Commands", method, ["Request", *(f"N = {size:,}" for size in SIZES)], rows)


def in_mini(size: int) -> Results:
    with launched("mini") as kernel:
        kernel.run(f"%gc manual\n{FUNCTIONS}")
        kernel.run(f"var list = chain({size}), total = 0; chain({size});")

        def cell(code: str, expected: str) -> Timed:
            return repeated(lambda: kernel.run(code).showing(expected), ROUNDS)

        def undo() -> Timed:
            kernel.run(f"list = chain({size});")
            return kernel.run("%undo").showing("Undid")

        yield "`%memory`", cell("%memory", "list")
        yield "`%heap`", cell("%heap", "garbage")
        yield "`%gc`", cell("%%try\n%gc", "marked")
        yield "`%undo`", repeated(undo, ROUNDS)
        yield "`%%trace`", cell("%%trace\nlength(list)", "length(")
        kernel.run("total = length(list);")
        yield "`%trace N..2N`", cell(f"%trace {size}..{min(2 * size, size + 199)}", "length(")
        yield "`%why`", cell("%why total", str(size))
        yield "`%calls`", cell("%calls", "length(")
        yield "`%stack`", cell("%stack", "length(")
        yield "Inspection", at_end(kernel, "inspect_request", "list", "value")


def compiling(size: int) -> Results:
    for name, language in [("Mini", "mini"), ("C", "c")]:
        functions = (NUMBERED_FUNCTION[language].replace("#", str(n)) for n in range(size))
        code = "".join(functions) + f"f{size - 1}(1, 2)"
        runs = []
        for _ in range(ROUNDS):
            with launched(language) as kernel:
                kernel.run("%show off")
                runs.append(kernel.run(code).showing(str(size - 1)))
                completion = at_end(kernel, "complete_request", "f", "f1")
        yield f"Compiling {name}", median(runs)
        yield f"Completion in {name}", completion


def debugging(size: int) -> Results:
    with launched("mini") as kernel:

        def ask(command: str, **arguments: object) -> Timed:
            content = {"type": "request", "seq": 1, "command": command, "arguments": arguments}
            return kernel.ask("debug_request", content, "control").showing('"success": true')

        def body(command: str, **arguments: object) -> Json:
            return dict(json.loads(ask(command, **arguments).output)["body"])

        code = f"{FUNCTIONS}var items = array({size}, 0), list = chain({size});\nlength(list)"
        ask("initialize")
        ask("attach")
        source = {"path": body("dumpCell", code=code)["sourcePath"]}
        ask("setBreakpoints", source=source, breakpoints=[{"line": DEEPEST_LINE}])
        kernel.send("execute_request", execution(code))
        while b'"stopped"' not in kernel.receive("iopub")[-1]:
            pass

        frame = body("stackTrace", threadId=1)["stackFrames"][0]["id"]
        scope = body("scopes", frameId=frame)["scopes"][1]["variablesReference"]
        variables = body("variables", variablesReference=scope)["variables"]
        items = next(it["variablesReference"] for it in variables if it["name"] == "items")
        for name, trial, expected in [
            ("call stack", lambda: ask("stackTrace", threadId=1), "length("),
            ("variables", lambda: ask("variables", variablesReference=scope), "list"),
            ("an array of N", lambda: ask("variables", variablesReference=items), "[0"),
        ]:
            yield f"Debugger: {name}", repeated(trial, ROUNDS).showing(expected)


def at_end(kernel: Kernel, request: str, code: str, expected: str) -> Timed:
    content = {"code": code, "cursor_pos": len(code), "detail_level": 0}
    return repeated(lambda: kernel.ask(request, content).showing(expected), ROUNDS)

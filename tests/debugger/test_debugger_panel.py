"""JupyterLab's own debugger panel."""

from playwright.sync_api import expect

from harness.lab import command, start_command
from harness.program import TIMEOUT

expect.set_options(timeout=TIMEOUT * 1000)

# The comment is not ASCII, since JupyterLab and the kernel must hash a cell alike.
CELLS = [
    """function total(list) { // 합계
  if (list == null) return 0;
  var rest = total(list.next);
  return list.value + rest;
}""",
    "var list = {value := 1, next := {value := 2, next := null}};\ntotal(list)",
]

C_CELLS = [
    """int total(int marks[], int count) {
  static int calls = 40;
  int sum = 0;
  for (int i = 0; i < count; i++) sum += marks[i];
  return sum + ++calls;
}""",
    "int scores[3] = {11, 22, 33};\ntotal(scores, 3)",
]


def run_to_breakpoint(page, text):
    """Sets a breakpoint on the first cell's line that has this text, and runs every cell."""
    # The button is disabled until JupyterLab has asked the kernel about its debugger. Playwright
    # does not see that of a custom element, and its click would be lost.
    page.locator('.jp-DebuggerBugButton[aria-disabled="false"]').click()
    gutter = page.locator(".jp-CodeCell").first.locator("div.cm-breakpoint-gutter")
    line = page.locator(".jp-CodeCell .cm-line", has_text=text)
    gutter.wait_for()
    gutter.click(position={"x": 5, "y": line.bounding_box()["y"] - gutter.bounding_box()["y"] + 5})
    page.locator(".jp-DebuggerBreakpoint").wait_for()
    start_command(page, "notebook:run-all-cells")


def test_a_breakpoint_is_hit_stepped_from_and_drawn(lab, page):
    lab.open(page, lab.new_notebook(CELLS))
    run_to_breakpoint(page, "return list.value")

    frames = page.locator(".jp-DebuggerCallstack-body li")
    expect(frames).to_contain_text(["total(H1)", "total(H2)", "top level"])
    expect(frames.first).to_contain_text("Cell [1]:4")
    expect(page.locator(".jp-DebuggerEditor-highlight").first).to_contain_text("return list.value")
    variables = page.locator(".jp-DebuggerVariables-body").first
    # The panel shows the globals first, and a click on them is lost when the locals arrive.
    expect(variables).to_contain_text("rest")
    expect(variables).to_contain_text("{value := 2, next := null}")
    variables.locator(".jp-DebuggerVariables-name", has_text="list").click()
    expect(variables.locator(".jp-DebuggerVariables-name", has_text="next")).to_be_visible()

    command(page, "debugger:next")
    expect(frames).to_contain_text(["total(H2)", "top level"])
    expect(frames).to_have_count(2)
    expect(variables).to_contain_text("{value := 1, next :=")
    variables.locator(".jp-DebuggerVariables-name", has_text="list").hover()
    variables.locator(".jp-DebuggerVariables-renderVariable").first.click()
    expect(page.locator(".jp-VariableRendererPanel")).to_contain_text("return address")

    command(page, "debugger:continue")
    expect(page.locator(".jp-OutputArea-executeResult .jp-RenderedText")).to_have_text("3")


def test_a_breakpoint_on_the_heading_of_a_c_function_stops_at_its_first_statement(lab, page):
    lab.open(page, lab.new_notebook(C_CELLS, "c"))
    run_to_breakpoint(page, "int total(")

    expect(page.locator(".jp-DebuggerBreakpoint")).to_contain_text("3")
    frames = page.locator(".jp-DebuggerCallstack-body li")
    expect(frames).to_contain_text(["total(", "top level"])
    expect(frames.first).to_contain_text("Cell [1]:3")
    variables = page.locator(".jp-DebuggerVariables-body").first
    expect(variables).to_contain_text("count")
    variables.locator(".jp-DebuggerVariables-name", has_text="marks").click()
    expect(variables.locator(".jp-DebuggerVariables-name", has_text="[2]")).to_be_visible()

    command(page, "debugger:next")
    expect(frames.first).to_contain_text("Cell [1]:4")
    command(page, "debugger:continue")
    expect(page.locator(".jp-OutputArea-executeResult .jp-RenderedText")).to_have_text("107")

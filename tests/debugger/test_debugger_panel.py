"""JupyterLab's own debugger panel."""

from playwright.sync_api import expect

from harness.lab import command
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


def test_a_breakpoint_is_hit_stepped_from_and_drawn(lab, page):
    lab.open(page, lab.new_notebook(CELLS))
    page.locator(".jp-DebuggerBugButton").click()
    gutter = page.locator(".jp-CodeCell").first.locator("div.cm-breakpoint-gutter")
    line = page.locator(".jp-CodeCell .cm-line", has_text="return list.value")
    gutter.click(position={"x": 5, "y": line.bounding_box()["y"] - gutter.bounding_box()["y"] + 5})
    page.locator(".jp-DebuggerBreakpoint").wait_for()
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells'); }")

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

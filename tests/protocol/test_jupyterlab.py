"""The protocol as JupyterLab speaks it."""

from harness.lab import cell_outputs, start_command


def test_run_all_stops_at_the_first_error(lab, page):
    # The prompt holds the error back until every cell has been sent, however busy the browser is.
    lab.open(page, lab.new_notebook(["6 * 7", "1 / read", *['print("too far")'] * 5]))
    start_command(page, "notebook:run-all-cells")
    page.locator(".jp-Stdin-input").fill("0")
    page.keyboard.press("Enter")
    page.locator(".jp-InputPrompt", has_text="*").first.wait_for(state="detached")
    value, error, *rest = cell_outputs(page)
    assert value[0]["data"]["text/plain"] == "42"
    assert error[-1]["ename"] == "DivideByZero"
    assert rest == [[]] * 5
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt").all_inner_texts()
    assert prompts == ["[1]:", "[2]:", *["[ ]:"] * 5]


def test_a_c_program_reads_from_the_prompt(lab, page):
    code = r'int n; printf("n? "); scanf("%d", &n); printf("twice is %d\n", 2 * n);'
    lab.open(page, lab.new_notebook([code], "c"))
    page.locator(".jp-CodeCell .cm-content").press("Shift+Enter")
    page.locator(".jp-Stdin-input").fill("21")
    page.keyboard.press("Enter")
    assert page.locator(".jp-RenderedText", has_text="twice is").inner_text().strip().endswith("42")

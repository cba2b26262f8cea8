"""What a student does in JupyterLab: make a mistake, edit the cell and run it again."""

from playwright.sync_api import expect

from harness.lab import cell_outputs, start_command
from harness.program import TIMEOUT

expect.set_options(timeout=TIMEOUT * 1000)

OVERRUN = """void fill(int *a, int n) { for (int i = 0; i <= n; i++) a[i] = i; }
int *a = malloc(5 * sizeof *a);
fill(a, 5);
a[4]"""

LIST = [
    "typedef struct node Node;",
    "struct node { int v; Node *next; };",
    "Node *push(Node *h) { Node *n = calloc(1, sizeof *n); n->next = h; return n; }",
    "Node *top = push(push(NULL));\nsizeof *top",
]

MENU = r"""int choice, sum = 0;
while (printf("Add to %d: ", sum), scanf("%d", &choice) != EOF) puts("Added."), sum += choice;
sum"""


def retype(page, index, code):
    page.locator(".jp-CodeCell .cm-content").nth(index).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def wait_for_run(page, index, count):
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").nth(index)).to_have_text(f"[{count}]:")


def test_a_fault_is_fixed_and_the_cell_run_again(lab, page):
    lab.open(page, lab.new_notebook([OVERRUN], "c"))
    output = page.locator(".jp-OutputArea")
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    expect(output).to_contain_text("OutOfBounds")
    wait_for_run(page, 0, 1)

    retype(page, 0, OVERRUN.replace("<=", "<"))
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-executeResult .jp-RenderedText")).to_have_text("4")
    expect(output).to_contain_text("H2")
    (outputs,) = cell_outputs(page)
    assert not {"error", "stream"} & {each["output_type"] for each in outputs}
    assert "leaked" not in output.text_content()
    assert "H1" not in output.text_content()


def test_a_struct_is_edited_and_all_is_run_again(lab, page):
    lab.open(page, lab.new_notebook(LIST, "c"))
    value = page.locator(".jp-OutputArea-executeResult .jp-RenderedText")
    start_command(page, "notebook:run-all-cells")
    expect(value).to_have_text("16")
    wait_for_run(page, 3, 4)

    retype(page, 1, "struct node { int v; long count; Node *next; };")
    start_command(page, "notebook:run-all-cells")
    expect(value).to_have_text("24")
    expect(page.locator(".jp-OutputArea").nth(3)).to_contain_text("count")
    kinds = {each["output_type"] for outputs in cell_outputs(page) for each in outputs}
    assert not {"error", "stream"} & kinds


def test_the_question_stays_in_sight_through_many_answers_until_input_is_ended(lab, page):
    lab.open(page, lab.new_notebook([MENU], "c"))
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    for turn, answer in enumerate([*["2"] * 26, "^D"]):
        prompt = page.locator(".jp-Stdin-prompt", has_text=f"(^D ends input) Add to {2 * turn}:")
        prompt.locator("input").fill(answer)
        page.keyboard.press("Enter")
    wait_for_run(page, 0, 1)
    (outputs,) = cell_outputs(page)
    assert [each["data"]["text/plain"] for each in outputs if "execution_count" in each] == ["52"]

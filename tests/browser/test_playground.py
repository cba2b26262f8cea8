"""The playground from a plain static server. Its logic is tested natively, in kernel/browser."""

import gzip

import pytest
from playwright.sync_api import expect

from browser.driving import Playground
from course.windows import Chromium
from harness.program import REPOSITORY, TIMEOUT, wait_until

MENU = (REPOSITORY / "kernel/browser/src/playground/examples/menu.c").read_text()
expect.set_options(timeout=TIMEOUT * 1000)


def test_a_shared_link_opens_at_the_same_step(site, window):
    first = Playground(window, site.url + "play/")
    first.click("#first")
    for _ in range(12):
        first.click("#next")
    seen = first.step, first.read("sentence"), first.read("picture", "innerHTML")
    address = first.read("address", "value")
    wait_until(lambda: window.evaluate("return location.href") == address)
    assert seen[0] == 13 and "#v1=" in address

    for link in address, address.replace("/#", "/?compact#"):
        again = Playground(window, link)
        assert (again.step, again.read("sentence"), again.read("picture", "innerHTML")) == seen


def test_a_menu_reads_its_input(site, window):
    playground = Playground(window, site.link(language="c", code=MENU))
    for line in "1", "42", "2":
        playground.answer(line)
    assert "Which number? 42\n" in playground.read("output")
    assert "Popped 42." in playground.read("output")
    playground.click("#end-input")
    assert playground.read("prompt", "hidden")


def test_an_endless_loop_is_cut_short_or_stopped(site, window):
    code = "var n = 0;\nwhile (true) n++;"
    playground = Playground(window, site.link(language="mini", code=code))
    assert playground.step > 1_000_000 and not playground.read("cut-short", "hidden")
    playground.click("#back")
    assert "n" in playground.read("sentence")

    window.open("about:blank")
    window.open(site.link(language="mini", code=code, longer=255))
    wait_until(lambda: playground.read("address", "value"))
    wait_until(lambda: playground.read("stop", "checkVisibility({visibilityProperty: true})"))
    playground.click("#stop")
    assert playground.read("sentence") == "The run was cut short here."


@pytest.mark.parametrize(
    "language, nested",
    [
        ("c", lambda n: "int main(void) { return " + "(" * n + "0" + ")" * n + "; }"),
        ("c", lambda n: "int main(void) {" + "if (1) {" * (n // 2) + "}" * (n // 2) + "}"),
        ("c", lambda n: "int f(int x) {return x;} int main() {" + "f(" * n + "0" + ")" * n + ";}"),
        ("c", lambda n: "int main(void) { int x = 0; return x" + " + x" * (n * 5 // 2) + "; }"),
        ("mini", lambda n: "[" * n + "0" + "]" * n),
        ("mini", lambda n: "function f(x) {return x;}\n" + "f(" * n + "0" + ")" * n),
    ],
)
def test_nesting_is_refused_before_the_browsers_stack_runs_out(site, window, language, nested):
    for depth, is_refused in (190, False), (2_000, True):
        playground = Playground(window, site.link(language=language, code=nested(depth)))
        assert playground.read("notice") == ""
        assert ("LimitExceeded" in playground.read("output")) == is_refused


HOT = """#include <stdio.h>
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
int main(void) {
  int squares[1000];
  double sum = 0;
  for (int i = 0; i < 900000; i++) sum += squares[i % 1000] = i % 1000 * (i % 1000);
  printf("%d %d %.0f\\n", fib(27), depth(100000), sum);
  for (int i = 0; ; i++) sum += squares[i / 1000];
}"""


def test_hot_code_is_right_and_still_checked(site, window):
    playground = Playground(window, site.link(language="c", code=HOT))
    assert playground.read("output").startswith(f"196418 100000 {900 * 332833500}\nOutOfBounds")
    assert "1000" in playground.read("sentence")


def test_hot_code_is_compiled(site, page):
    playground = Playground(Chromium(page), site.url + "play/")
    (worker,) = page.workers
    worker.evaluate("""() => {
        self.made = 0;
        WebAssembly.Instance = class extends WebAssembly.Instance {
            constructor(...given) { super(...given); self.made++; }
        };
    }""")
    page.goto(site.link(language="c", code=HOT))
    wait_until(lambda: "196418" in playground.read("output"))
    assert worker.evaluate("made") >= 3


def test_a_links_content_stays_text(site, window):
    markup = "<img src=x onerror=alert(1)></td></pre><b id=intruder>"
    code = f'var s = "{markup}";\nprint(s);\nshow();\nassert(false, s);'
    playground = Playground(window, site.link(language="mini", code=code, input=markup))
    assert markup in playground.read("output") and "<img" in playground.read("picture")
    assert window.evaluate("return document.querySelectorAll('#intruder, [onerror]').length") == 0
    assert markup[:20] in Playground(window, site.link(layout=markup)).read("notice")


def test_typing_underlines_runs_and_explains(site, page):
    Playground(Chromium(page), site.link(language="mini"))
    page.get_by_label("Program").press_sequentially("var a = 20;\na = a + missing")
    expect(page.locator(".cm-lintRange-error")).to_have_text("missing")
    page.keyboard.press("Control+Backspace")
    page.keyboard.type("22;")
    page.locator("[data-at]", has_text="42").press("Enter")
    expect(page.locator("#writes li")).to_contain_text(["42 from line 2", "20 from line 1"])
    page.locator("#writes button").last.click()
    expect(page.locator(".running")).to_contain_text("var a = 20")
    page.locator(".cm-line").last.click()
    expect(page.locator(".running")).to_contain_text("a = a + 22")

    page.get_by_label("View").select_option("environment")
    expect(page.locator("#picture")).to_contain_text("Environment")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save SVG").click()
    assert ">42<" in saving.value.path().read_text("utf-8")

    page.get_by_label("Examples").select_option("C: recursion")
    expect(page.get_by_label("Program")).to_contain_text("factorial")
    page.go_back()
    expect(page.get_by_label("Program")).to_contain_text("a + 22")


def test_the_keyboard_keeps_its_place_and_the_program(site, page):
    code = 'int main(void) { int n; scanf("%d", &n); return 0; }'
    Playground(Chromium(page), site.link(code=f"#include <stdio.h>\n{code}"))
    page.get_by_label("Program").press("Control+z")
    expect(page.get_by_label("Program")).to_contain_text(code)
    page.get_by_label("A line of input").press_sequentially("42\n")
    expect(page.locator("#output")).to_be_focused()
    value = page.locator("[data-at]", has_text="42")
    value.press("Enter")
    page.locator("#why:visible").press("Escape")
    expect(value).to_be_focused()


def test_a_damaged_link_leaves_a_page_to_type_in(site, page):
    Playground(Chromium(page), site.url + "play/#v1=eJw")
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    expect(page.locator("#share")).to_be_disabled()
    expect(page.get_by_label("Step by")).to_have_value("line")
    page.get_by_label("Program").fill("int main(void) {\nint n = 42;\nreturn 0;\n}\n")
    expect(page.locator("#picture")).to_contain_text("42")
    expect(page.locator("#share")).to_be_enabled()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_is_accessible(site, page, scheme):
    page.set_viewport_size({"width": 390, "height": 760})
    page.emulate_media(color_scheme=scheme)
    playground = Playground(Chromium(page), site.url + "play/")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert playground.read("picture", "getBoundingClientRect().top") < 600
    page.evaluate((REPOSITORY / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == []


def test_its_first_load_is_under_two_megabytes(site):
    files = (site.folder / "play").iterdir()
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 2_000_000


def test_rules_come_from_the_link_and_from_their_menus(site, window):
    code = "let x = 1 in let f = proc (y) x + y in let x = 10 in f(1)"
    playground = Playground(window, site.link(language="mini", rules="scope=dynamic", code=code))
    assert playground.read("output") == "11" and not playground.read("rules", "hidden")
    window.evaluate("""const menu = document.getElementById("rule-scope");
        menu.value = "static";
        return menu.dispatchEvent(new Event("change", {bubbles: true}))""")
    playground.settle()
    assert playground.read("output") == "2"
    assert Playground(window, playground.read("address", "value")).read("rules", "hidden")

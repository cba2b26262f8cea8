"""A stepper's controls, and what it leaves to the page around it."""

import random
import re

import nbformat
import pytest
from playwright.sync_api import expect

from course.traces import Trace
from course.windows import Chromium, Stage, serious_faults
from harness.lab import command
from harness.program import wait_until

LIST = "var list = null;\nfor (var n = 5; n > 0; n--) list = {value: n, next: list};"
OVERFLOW = "(window) => window.scrollWidth - window.clientWidth"

# How many pixels are far lighter or darker in one of two screenshots.
CHANGED_PIXELS = """async (shots) => {
  const [one, other] = await Promise.all(shots.map(async (shot) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(shot)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height).data;
  }));
  return one.filter((green, at) => at % 4 === 1 && Math.abs(green - other[at]) > 128).length;
}"""


def opened(page, address):
    page.goto(address)
    return Stage(Chromium(page))


def steps_in_sight(page):
    return [int(number) for number in re.findall(r"Step (\d+) of", page.inner_text("body"))]


def spoken(page):
    """The role and name of each thing that a screen reader gets."""
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [(node["role"]["value"], node.get("name", {}).get("value", "")) for node in tree]


def test_play_runs_to_the_end_and_any_other_control_stops_it(mini, page, tmp_path):
    trace = Trace(mini, 3)
    page.clock.install(time=0)
    stage = opened(page, trace.page(tmp_path))
    page.clock.pause_at(3600)
    play, back = (page.get_by_role("button", name=name) for name in ("Play", "Back"))
    play.click()
    page.clock.run_for(2200)
    back.click()
    page.clock.run_for(5000)
    assert stage.step == 3
    play.click()
    page.clock.run_for(60_000)
    assert stage.step == len(trace.steps) and play.is_visible()


def test_find_goes_to_the_step_that_it_names(mini, page, tmp_path):
    stage = opened(page, Trace(mini, 3).page(tmp_path) + "#:~:text=Step%208%20of")
    wait_until(lambda: stage.step == 8)
    stage.click("Next")
    assert stage.step == 9


def test_a_screen_reader_gets_one_step_named_buttons_and_a_live_region(mini, page, tmp_path):
    stage = opened(page, Trace(mini, 3).page(tmp_path))
    live = page.query_selector("[aria-live=polite]")
    for _ in range(3):
        stage.click("Next")
    named = spoken(page)
    assert [name for role, name in named if role == "button"] == ["Back", "Next", "Play"]
    text = " ".join(name for role, name in named if role == "StaticText")
    assert re.findall(r"Step (\d+) of", text) == ["4"]
    assert live.inner_text().startswith("Step 4 of")


def test_untrusted_a_screen_reader_gets_only_the_steps_that_it_opens(mini, lab, page):
    trace = Trace(mini, 3)
    trace.save(lab.folder / "spoken.ipynb")
    lab.open(page, "spoken.ipynb")
    Stage(Chromium(page))
    last = len(trace.steps)

    def text():
        return " ".join(name for role, name in spoken(page) if role == "StaticText")

    names = [name for role, name in spoken(page) if role == "DisclosureTriangle"]
    assert names == [f"Step {step} of {last}" for step in range(2, last + 1)]
    assert re.findall(r"Step (\d+) of \d+:", text()) == ["1"] and "return address" not in text()
    page.locator("summary", has_text="Step 4 of").press("Enter")
    assert trace.steps[3]["sentence"].replace("`", "") in text()
    assert text().count("return address") == len(trace.steps[3]["frames"])


def test_untrusted_a_ring_shows_whether_enter_goes_back_or_on(mini, lab, page):
    Trace(mini, 3).save(lab.folder / "ringed.ipynb")
    lab.open(page, "ringed.ipynb")
    stage = Stage(Chromium(page))
    for _ in range(3):
        stage.click("Next")
    words = {word: page.get_by_text(word, exact=True) for word in ("Back", "Next")}

    def shot(word):
        box = words[word].bounding_box()
        around = {"x": box["x"] - 4, "y": box["y"], "width": box["width"] + 8, "height": 20}
        return list(page.screenshot(clip=around))

    plain = {word: shot(word) for word in words}
    for key, step, due in [("Tab", 4, "Next"), ("Enter", 5, "Back"), ("Tab", 5, "Next")]:
        page.keyboard.press(key)
        ringed = [it for it in words if page.evaluate(CHANGED_PIXELS, [plain[it], shot(it)]) > 20]
        assert (stage.step, ringed) == (step, [due])


def test_without_scripts_the_focus_is_always_on_back_or_next(mini, page, tmp_path):
    stage = opened(page, Trace(mini, 3).page(tmp_path, scripts=False))
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    assert stage.step == 2
    page.reload()
    for _ in range(3):
        stage.click("Next")
    page.keyboard.press("Shift+Tab")
    assert stage.ask("seen()")["focusedButton"] == "Back"


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts-on", "scripts-off"])
def test_paper_gets_the_key_steps(mini, page, tmp_path, scripts):
    trace = Trace(mini, 9)
    stage = opened(page, trace.page(tmp_path, scripts))
    page.emulate_media(media="print")
    page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
    printed = steps_in_sight(page)
    depths = [len(step["frames"]) for step in trace.steps]
    assert (len(printed), printed[0], printed[-1]) == (4, 1, 200)
    assert max(depths[step - 1] for step in printed) == max(depths)
    page.emulate_media(media="screen")
    page.evaluate("() => dispatchEvent(new Event('afterprint'))")
    assert stage.step == 1


def assert_each_step_is_in_sight(stage, trace):
    for step in trace.steps[1:30]:
        stage.click("Next")
        if step["frames"]:
            assert stage.ask("outOfSight('fib(')") == [], step["step"]


def test_on_a_phone_all_that_a_step_is_about_is_in_sight(mini, page, tmp_path):
    trace = Trace(mini, 9)
    page.set_viewport_size({"width": 390, "height": 660})
    assert_each_step_is_in_sight(opened(page, trace.page(tmp_path)), trace)


def test_on_a_phone_a_collector_keeps_the_block_that_it_is_at_in_sight(mini, page):
    mini.run(f"%gc manual\n{LIST}\nlist.next.next.next = null;")
    page.set_viewport_size({"width": 390, "height": 660})
    page.set_content("<!DOCTYPE html>" + mini.run("%gc").displays[0]["text/html"])
    stage, seen = Stage(Chromium(page)), []
    for _ in range(int(page.get_by_role("slider").get_attribute("max"))):
        stage.click("Next")
        for block in re.findall(r": (?:Mark|Sweep) (H\d+)", page.inner_text("[aria-live]")):
            expect(page.locator("table", has_text=f"{block} record")).to_be_in_viewport(ratio=0.9)
            seen.append(block)
    assert len(seen) == 5


def test_with_no_style_sheet_each_stored_step_opens_on_what_it_is_about(mini, page):
    html = re.sub("<(style|script).*", "", Trace(mini, 9).html)
    page.set_viewport_size({"width": 1000, "height": 520})
    page.set_content("<!DOCTYPE html>" + html)
    stage = Stage(Chromium(page))
    assert page.locator(".stackbook-step").count() > 4
    for step in page.locator(".stackbook-step").all()[1:]:
        stage.click("Next")
        window = step.locator(".stackbook-window").bounding_box()
        frame = step.locator("table").last.bounding_box()
        assert window["y"] <= frame["y"] and frame["y"] + frame["height"] <= 520
        assert 0 <= window["y"] + window["height"] - frame["y"] - frame["height"] < 60
        hidden = step.locator(".stackbook-window").evaluate(
            "it => it.scrollHeight - it.clientHeight"
        )
        assert step.locator(".stackbook-hint").is_visible() == (hidden > 0)


def test_a_step_is_the_same_however_it_is_reached(mini, page, tmp_path):
    opened(page, Trace(mini, 4).page(tmp_path))
    visit = """(slider, steps) => Object.fromEntries(steps.map((step) => {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
      return [step, document.querySelector(".stackbook-scene").innerHTML];
    }))"""
    slider = page.get_by_role("slider")
    steps = list(range(int(slider.get_attribute("max")) + 1))
    in_order = slider.evaluate(visit, steps)
    assert len(set(in_order.values())) > 10
    assert slider.evaluate(visit, random.Random(1).sample(steps, len(steps))) == in_order


def test_jupyterlab_on_a_laptop_keeps_a_step_in_sight_and_its_own_keys(mini, lab, page):
    trace = Trace(mini, 9)
    page.set_viewport_size({"width": 1366, "height": 680})
    name = lab.new_notebook([trace.code, ""])
    lab.open(page, name)
    command(page, "notebook:run-cell")
    stage = Stage(Chromium(page))
    assert_each_step_is_in_sight(stage, trace)

    page.keyboard.press("Control+s")
    wait_until(lambda: "stackbook-stepper" in (lab.folder / name).read_text("utf-8"))
    assert stage.step == 30
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[2]:", timeout=60_000)


def test_axe_finds_nothing_serious_in_jupyterlab_untrusted_or_trusted(mini, lab, page):
    Trace(mini, 3).save(lab.folder / "audited.ipynb")
    lab.open(page, "audited.ipynb")
    assert not Stage(Chromium(page)).ask("isScripted()")
    assert serious_faults(page, ".stackbook-stepper") == []
    command(page, "notebook:run-cell")
    page.locator(".stackbook-scripted").wait_for()
    for theme in ("JupyterLab Light", "JupyterLab Dark"):
        command(page, "apputils:change-theme", theme=theme)
        page.locator(f"body[data-jp-theme-name='{theme}']").wait_for(state="attached")
        Stage(Chromium(page)).click("Next")
        assert serious_faults(page, ".stackbook-stepper") == []


def test_a_list_of_five_fits_a_narrow_jupyterlab(mini, lab, page):
    name = lab.new_notebook([LIST])
    notebook = nbformat.read(lab.folder / name, as_version=4)
    (picture,) = mini.run(LIST).displays
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", picture)]
    nbformat.write(notebook, lab.folder / name)
    page.set_viewport_size({"width": 1000, "height": 700})
    lab.open(page, name)
    window = page.locator(".stackbook-window")
    assert window.evaluate("(window) => window.clientWidth") == 548
    scrolls = window.evaluate(OVERFLOW) > 0
    assert page.locator(".stackbook-hint").is_visible() == scrolls
    assert window.evaluate(OVERFLOW) < 60
    command(page, "notebook:run-cell")
    page.locator(".jp-OutputArea style").wait_for(state="attached")
    assert window.evaluate(OVERFLOW) == 0


@pytest.mark.parametrize("styled", [True, False], ids=["styled", "sanitised"])
def test_a_picture_shrinks_to_a_floor_and_only_then_scrolls_with_a_hint(mini, page, styled):
    html = mini.run(LIST).displays[0]["text/html"]
    page.set_content("<!DOCTYPE html>" + (html if styled else re.sub("<style>.*", "", html)))
    fonts, scrolls = [], []
    for width in (1200, 660, 200):
        page.set_viewport_size({"width": width, "height": 600})
        font = page.locator(".stackbook-scene").evaluate("(it) => getComputedStyle(it).fontSize")
        fonts.append(float(font.removesuffix("px")))
        scrolls.append(page.locator(".stackbook-window").evaluate(OVERFLOW) > 0)
        assert page.locator(".stackbook-hint").is_visible() == scrolls[-1]
    assert scrolls == [False, False, True]
    assert fonts == sorted(fonts, reverse=True) and fonts[-1] >= 8
    assert not styled or (fonts[0], fonts[-1]) == (12, 8)


def test_a_page_that_breaks_long_words_breaks_none_in_a_picture(mini, page):
    html = mini.run(LIST).displays[0]["text/html"]
    page.set_viewport_size({"width": 390, "height": 600})
    page.set_content("<!DOCTYPE html>" + html)
    # Where letters snap to whole pixels, they can be as much too wide for their cells.
    page.add_style_tag(content="body { letter-spacing: 1px }")
    heights = "(tables) => tables.map((table) => table.offsetHeight)"
    unbroken = page.eval_on_selector_all("table", heights)
    page.add_style_tag(content="body { overflow-wrap: break-word; word-break: break-all }")
    assert page.eval_on_selector_all("table", heights) == unbroken

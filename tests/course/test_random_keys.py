"""Whatever is pressed, clicked or searched for, a stepper shows exactly one whole step."""

import random
import re
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from course.traces import Trace
from course.windows import Chromium, Stage
from harness.firefox import Firefox
from harness.lab import launch_chromium
from harness.program import wait_until

KEYS = ["Tab", "Shift+Tab", "Enter", "Space"] * 3 + ["Home", "End", "PageUp", "PageDown"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowDown"]
ACTIONS = 60
MOVES = {"Back": -1, "Next": 1}


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def window(request, tmp_path_factory):
    if request.param == "firefox":
        with closing(Firefox(tmp_path_factory.mktemp("firefox"))) as firefox:
            yield firefox
    else:
        with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
            yield Chromium(browser.new_page())


def whole_step(stage, trace, title_at):
    """What is seen, which must be one step's sentence over that step's frames."""
    seen = stage.ask("seen()")
    assert seen["titleAt"] == title_at, seen
    step = trace.steps[int(seen["steps"][0]) - 1]
    assert step["sentence"].replace("`", "") in seen["text"]
    assert re.findall(r"► +(\d+)  ", seen["text"]) == [str(step["line"])]
    assert seen["text"].count("return address") == len(step["frames"])
    assert seen["focusedButton"] in (None, "Back", "Next", "Play")
    return seen | {"step": step["step"]}


def press_random_keys(window, trace, seed, scripted):
    stage, chance, last = Stage(window), random.Random(seed), len(trace.steps)
    assert stage.ask("isScripted()") == scripted
    title_at = stage.ask("seen()")["titleAt"]
    assert len(title_at) == 1
    seen, visited = whole_step(stage, trace, title_at), set()
    for _ in range(ACTIONS):
        at, button, luck = seen["step"], seen["focusedButton"], chance.random()
        if not seen["hasFocus"] or luck < 0.2:
            action = chance.choice(["Next", "Next", "Next", "Back"])
            stage.click(action)
            due = {at + MOVES[action]}
        elif luck < 0.3:
            found = chance.randint(1, last)
            action = f"Step {found} of"
            window.evaluate(f"return window.find({action!r}, true, false, true);")
            due = {at, found}
        else:
            action = chance.choice(KEYS)
            if action in ("Enter", "Space") and button not in MOVES:
                continue
            window.press(action)
            own_keys = {"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 1, "End": last}
            if action in ("Enter", "Space"):
                due = {at + MOVES[button]}
            else:
                due = {own_keys.get(action, at) if scripted else at}
        print(at, button, action)
        seen = whole_step(stage, trace, title_at)
        assert seen["step"] in {min(max(step, 1), last) for step in due}
        visited.add(seen["step"])
    assert len(visited) > 3


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts-on", "scripts-off"])
def test_on_a_page(window, scripts, mini, tmp_path):
    trace = Trace(mini, 3)
    window.open(trace.page(tmp_path, scripts))
    press_random_keys(window, trace, 1, scripted=scripts)


def test_in_jupyterlab_untrusted_and_then_trusted(window, lab, mini, tmp_path):
    trace, name = Trace(mini, 3), f"{tmp_path.name}.ipynb"
    trace.save(lab.folder / name)
    window.open(lab.address(name))
    press_random_keys(window, trace, 2, scripted=False)

    window.evaluate("jupyterapp.commands.execute('notebook:run-all-cells'); return null;")
    wait_until(lambda: window.evaluate("return !!document.querySelector('.stackbook-scripted');"))
    press_random_keys(window, trace, 3, scripted=True)

"""One way to drive both browsers, and a stepper as its reader sees it."""

from pathlib import Path
from typing import Any, Protocol

from playwright.sync_api import Page

from harness.program import REPOSITORY, wait_until

PACKAGES = REPOSITORY / "node_modules"
STAGE = Path(__file__).with_name("stage.js").read_text("utf-8")


class Window(Protocol):
    def open(self, url: str) -> None: ...

    def evaluate(self, body: str) -> Any: ...

    def click(self, x: int, y: int) -> None: ...

    def press(self, keys: str) -> None: ...


class Chromium:
    """A Playwright page, with the methods of `harness.firefox.Firefox`."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def open(self, url: str) -> None:
        self.page.goto(url)

    def evaluate(self, body: str) -> Any:
        return self.page.evaluate(f"() => {{ {body} }}")

    def click(self, x: int, y: int) -> None:
        self.page.mouse.click(x, y)

    def press(self, keys: str) -> None:
        self.page.keyboard.press(keys)


class Stage:
    """The first stepper on a page. Its questions are the functions of `stage.js`."""

    def __init__(self, window: Window) -> None:
        self.window = window
        wait_until(lambda: self.ask("isReady()"))

    def ask(self, question: str) -> Any:
        return self.window.evaluate(f"{STAGE}\nreturn stage.{question};")

    def click(self, label: str) -> None:
        self.window.click(*self.ask(f"middleOf({label!r})"))

    @property
    def step(self) -> int:
        (number,) = self.ask("seen()")["steps"]
        return int(number)


def serious_faults(page: Page, scope: str) -> list[tuple[str, str, str]]:
    """What axe-core finds in the elements that a selector names."""
    page.add_script_tag(path=PACKAGES / "axe-core" / "axe.min.js")
    found = page.evaluate("(scope) => axe.run(scope, {resultTypes: ['violations']})", scope)
    assert found["passes"]
    return [
        (rule["id"], node["html"][:200], node["failureSummary"])
        for rule in found["violations"]
        for node in rule["nodes"][:3]
        if rule["impact"] in ("serious", "critical")
    ]

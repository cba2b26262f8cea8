"""The playground and JupyterLite, driven in a way that both browsers allow."""

import json
from typing import Any

from course.windows import Window
from harness.program import wait_until


def evaluate(window: Window, body: str) -> Any:
    """The body may wait, and need not return anything."""
    return window.evaluate(f"return (async () => {{ {body} }})().then((it) => it ?? null)")


class Playground:
    def __init__(self, window: Window, address: str) -> None:
        self.window = window
        window.open("about:blank")
        window.open(address)
        self.settle()

    def settle(self) -> None:
        wait_until(lambda: not self.window.evaluate("return document.body.matches('.busy')"))

    def read(self, part: str, what: str = "textContent") -> Any:
        return self.window.evaluate(f"return document.getElementById('{part}').{what}")

    def click(self, selector: str) -> None:
        middle = self.window.evaluate(f"""
            const found = document.querySelector({json.dumps(selector)});
            found.scrollIntoView({{block: "nearest"}});
            const {{x, y, width, height}} = found.getBoundingClientRect();
            return [Math.round(x + width / 2), Math.round(y + height / 2)];""")
        self.window.click(*middle)
        self.settle()

    def answer(self, line: str) -> None:
        evaluate(self.window, f"answer.value = {json.dumps(line)}; answer.focus()")
        self.window.press("Enter")
        self.settle()

    @property
    def step(self) -> int:
        return int(self.read("picture", "dataset.step"))


class Lite:
    """A notebook in JupyterLite, whose commands are run as its buttons run them."""

    def __init__(self, window: Window, site: str, name: str) -> None:
        self.window = window
        window.open(f"{site}lite/lab/index.html?path={name}")
        self.wait_for_kernel(name)

    def open(self, name: str) -> None:
        evaluate(self.window, "jupyterapp.shell.currentWidget.dispose()")
        self.command("docmanager:open", path=name)
        self.wait_for_kernel(name)

    def wait_for_kernel(self, name: str) -> None:
        is_ready = f"""const panel = window.jupyterapp?.shell.currentWidget;
            return panel?.context?.path === {json.dumps(name)}
                && panel.sessionContext?.kernelDisplayStatus === "idle";"""
        wait_until(lambda: self.window.evaluate(is_ready))

    def new(self, kernel: str) -> None:
        create = f"notebook:create-new', {{kernelName: '{kernel}'}}"
        name = f"return (await jupyterapp.commands.execute('{create})).context.path"
        self.wait_for_kernel(evaluate(self.window, name))
        self.run("%show off")

    def command(self, name: str, **arguments: Any) -> None:
        evaluate(
            self.window, f"await jupyterapp.commands.execute('{name}', {json.dumps(arguments)})"
        )

    def start(self, code: str) -> None:
        """Types into the current cell and runs it."""
        evaluate(
            self.window,
            f"""const cell = jupyterapp.shell.currentWidget.content.activeCell.model;
            cell.sharedModel.setSource({json.dumps(code)});
            cell.outputs.clear();
            window.running = jupyterapp.commands.execute("notebook:run-cell");""",
        )

    def finish(self) -> str:
        evaluate(self.window, "await window.running")
        return self.text()

    def run(self, code: str) -> str:
        self.start(code)
        return self.finish()

    def text(self) -> str:
        return "".join(text for _, text in texts(self.outputs()[0]))

    def answer(self, line: str) -> None:
        fill = f"""const input = document.querySelector(".jp-Stdin-input:not([data-answered])");
            if (input) {{ input.value = {json.dumps(line)}; input.focus(); }}
            return document.activeElement === input && (input.dataset.answered = "yes");"""
        wait_until(lambda: self.window.evaluate(fill))
        self.window.press("Enter")

    def ask(self, request: str, code: str) -> Any:
        kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        content = json.dumps({"code": code, "cursor_pos": len(code)})
        return evaluate(self.window, f"return (await {kernel}.{request}({content})).content")

    def outputs(self) -> list[list[dict[str, Any]]]:
        cells = self.window.evaluate("return jupyterapp.shell.currentWidget.model.toJSON().cells")
        return [cell["outputs"] for cell in cells if cell["cell_type"] == "code"]


def texts(outputs: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """The kind and the plain text of each output."""

    def text(output: dict[str, Any]) -> str:
        if output["output_type"] == "error":
            return "\n".join(output["traceback"])
        return "".join(output["text"] if "text" in output else output["data"]["text/plain"])

    return [(output.get("name", output["output_type"]), text(output)) for output in outputs]

"""A freshly traced recursion, as a saved notebook and as a page."""

from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from course.notebooks import outputs_of
from harness.kernel import KERNEL_NAMES, Kernel

FIBONACCI = """%%trace
function fib(n) {
  if (n < 2) return n;
  return fib(n - 1) + fib(n - 2);
}
fib(N)"""
NO_SCRIPTS = """<meta http-equiv="Content-Security-Policy" content="script-src 'none'">"""


class Trace:
    def __init__(self, kernel: Kernel, n: int) -> None:
        self.code = FIBONACCI.replace("N", str(n))
        kernel.run("%formats html json")
        self._outcome = kernel.run(self.code)
        (drawn,) = self._outcome.displays
        self.html: str = drawn["text/html"]
        self.steps: list[dict[str, Any]] = drawn["application/json"]["steps"]

    def page(self, folder: Path, scripts: bool = True) -> str:
        """Saves a bare page, and gives its address."""
        path = folder / f"stepper-{scripts}.html"
        head = '<!DOCTYPE html><meta charset="utf-8">' + ("" if scripts else NO_SCRIPTS)
        # Tab must have somewhere to go, or it leaves the page for the browser's own controls.
        path.write_text(f'{head}<a href="#">before</a>{self.html}<a href="#">after</a>', "utf-8")
        return path.as_uri()

    def notebook(self) -> Any:
        outputs = outputs_of(self._outcome.messages)
        outputs[0].data = {"text/html": self.html}
        kernel = {"name": KERNEL_NAMES["mini"], "display_name": "Mini"}
        cells = [new_code_cell(self.code, outputs=outputs), new_code_cell("")]
        return new_notebook(cells=cells, metadata={"kernelspec": kernel})

    def save(self, path: Path) -> None:
        """Saves a notebook that nobody has trusted."""
        nbformat.write(self.notebook(), path)

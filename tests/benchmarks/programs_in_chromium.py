"""The programs in `programs/` in JupyterLite, beside the native kernel and Pyodide."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from playwright.sync_api import Error

from benchmarks.in_browsers import PYODIDE, chromium, install_pyodide
from benchmarks.measuring import Timed, agreeing, repeated
from benchmarks.tables import duration, table, times
from benchmarks.whole_programs import ROUNDS, as_cell, programs
from browser.driving import Lite, evaluate
from course.notebooks import FOLDER, TOUR
from course.windows import Window
from harness.site import Site

CELL = """const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  await kernel.requestExecute({code: "%reset"}).done;
  let text = "";
  const start = performance.now(), running = kernel.requestExecute({code});
  running.onIOPub = ({content}) => { if (content.name === "stdout") text += content.text; };
  await running.done;
  return [performance.now() - start, text];"""
PYTHON = """window.python ??= await (await import(location.href + "pyodide.mjs")).loadPyodide();
  let text = "";
  python.setStdout({batched: (line) => { text += line + " "; }});
  const start = performance.now();
  python.runPython(code);
  return [performance.now() - start, text];"""


def timed(window: Window, script: str, file: Path) -> Timed:
    def trial() -> Timed:
        milliseconds, text = evaluate(
            window, f"const code = {json.dumps(file.read_text())}; {script}"
        )
        return Timed(milliseconds / 1000, text)

    return repeated(trial, ROUNDS)


def measure() -> str:
    results: dict[Path, list[Timed]] = {}
    too_deep = []
    with (
        TemporaryDirectory() as home,
        closing(Site(FOLDER, Path(home))) as site,
        chromium() as window,
    ):
        install_pyodide(Path(home), site.folder / "pyodide")
        lite = Lite(window, site.url, TOUR.name)
        for language, kernel in [("mini", "stackbook"), ("c", "stackbook-c")]:
            lite.new(kernel)
            for file in programs(language):
                results[file] = [
                    timed(window, CELL, file),
                    repeated(partial(as_cell, file), ROUNDS),
                ]
        window.open(site.url + "pyodide/")
        for file in programs("mini"):
            try:
                results[file].append(timed(window, PYTHON, file.with_suffix(".py")))
            except Error as error:
                if "Maximum call stack size" not in error.message:
                    raise
                too_deep.append(file.stem)
                window.open(site.url + "pyodide/")
    rows = []
    for name, language in [("Mini", "mini"), ("C", "c")]:
        seconds = {file.name: agreeing(file.name, results[file]) for file in programs(language)}
        ours, native = (geometric_mean(row[at] for row in seconds.values()) for at in (0, 1))
        gains = [row[2] / row[0] for row in seconds.values() if len(row) > 2]
        most, worst = max((row[0] / row[1], name) for name, row in seconds.items())
        beside = times(geometric_mean(gains)) if gains else ""
        rows.append([name, duration(ours), times(ours / native), f"{times(most)}, {worst}", beside])
    method = f"Geometric means over all the programs, as cells in JupyterLite. Medians of {ROUNDS}."
    if too_deep:
        method += f" Pyodide overflows the browser's stack on {', '.join(too_deep)}."
    header = ["Programs", "Time", "÷ native", "Most", f"Pyodide {PYODIDE} ÷ time"]
    return table("Programs in Chromium", method, header, rows)

"""How soon the longest stepper appears in JupyterLab, and how long a step takes."""

import os
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measuring import WrongResult
from benchmarks.tables import duration, table
from harness.lab import Lab, launch_chromium
from harness.program import stackbook

ROUNDS = 7
STEPS = 200
SUBJECTS = {
    "`fib(9)`": "function fib(n) {\n  if (n < 2) return n;\n"
    "  return fib(n - 1) + fib(n - 2);\n}\nfib(9)",
    "A tree of 20 nodes": "function put(t, k) {\n"
    "  if (t == null) return {key: k, left: null, right: null};\n"
    "  if (k < t.key) t.left = put(t.left, k); else t.right = put(t.right, k);\n"
    "  return t;\n}\nvar tree = null;\nfor (var i = 0; i < 20; i++) tree = put(tree, i * 7 % 20);",
}
# Milliseconds from Run to the stepper's arrival and to its first painting, and for each step.
RUN = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const painted = async () => { await frame(); await new Promise((done) => setTimeout(done)); };
  const {commands, shell} = jupyterapp;
  await commands.execute("notebook:clear-all-cell-outputs");
  await painted();
  const start = performance.now();
  let arrival = start;
  const note = (_, {msg}) => {
    if (msg.header.msg_type === "display_data") arrival = performance.now();
  };
  const {anyMessage} = shell.currentWidget.sessionContext.session.kernel;
  anyMessage.connect(note);
  commands.execute("notebook:run-cell");
  while (!document.querySelector(".stackbook-controls")) await frame();
  await painted();
  const end = performance.now();
  anyMessage.disconnect(note);
  const next = document.querySelectorAll(".stackbook-controls button")[1];
  const steps = [];
  while (next.ariaDisabled !== "true") {
    await frame();
    const before = performance.now();
    next.click();
    await new Promise((done) => setTimeout(done));
    steps.push(performance.now() - before);
  }
  return {whole: end - start, browser: end - arrival, steps};
}"""


def measure() -> str:
    rows = []
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        stackbook("install", "--prefix", home).check_returncode()
        os.environ["JUPYTER_PATH"] = str(Path(home, "share", "jupyter"))
        for kind in ("CONFIG", "DATA"):
            os.environ[f"JUPYTER_{kind}_DIR"] = str(Path(home, kind.lower()))
        with closing(Lab(Path(home))) as lab, closing(launch_chromium(playwright)) as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 680})
            for name, code in SUBJECTS.items():
                lab.open(page, lab.new_notebook([f"%%try\n%%trace\n{code}"]))
                runs = [page.evaluate(RUN) for _ in range(ROUNDS)]
                if any(len(run["steps"]) != STEPS - 1 for run in runs):
                    raise WrongResult(f"{name} did not have {STEPS} steps")
                steps = [step for run in runs for step in run["steps"]]
                times = [
                    statistics.median(run["whole"] for run in runs),
                    statistics.median(run["browser"] for run in runs),
                    statistics.median(steps),
                    statistics.quantiles(steps, n=20)[-1],
                ]
                rows.append([name, *(duration(each / 1000) for each in times)])
    method = (
        f"`%%trace` of {STEPS} steps in JupyterLab, in headless Chromium at 1366×680. It has "
        "appeared when its first step is painted, and a step lasts from the click until the "
        f"page has been laid out and painted. Medians of {ROUNDS} runs through every step."
    )
    header = ["Stepper", "From Run", "Of that, in the browser", "A step", "95% of steps"]
    return table("Steppers", method, header, rows)

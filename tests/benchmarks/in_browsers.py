"""The playground and JupyterLite in both browsers, beside Pyodide."""

import gzip
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.measuring import Timed
from benchmarks.tables import duration, table
from browser.driving import Lite, evaluate
from course.notebooks import FOLDER, TOUR
from course.windows import Chromium, Window
from harness.firefox import Firefox
from harness.lab import launch_chromium
from harness.program import wait_until
from harness.site import Site

PYODIDE = "314.0.8"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.*js", "*.wasm", "python_stdlib.zip", "*-lock.json"]
PYODIDE_PAGE = """<!doctype html><div id="picture"></div><script type="module">
  const {loadPyodide} = await import("./pyodide.mjs");
  picture.textContent = (await loadPyodide()).runPython("6 * 7");
</script>"""
ROUNDS = 3

NEXT_PICTURE = """const next = () => new Promise((resolve) =>
  new MutationObserver(resolve).observe(picture, {childList: true}));"""
FIRST = f"""{NEXT_PICTURE} if (!picture.textContent) await next();
  return [performance.now(), picture.innerText];"""
STEPS = f"""{NEXT_PICTURE} const times = [], total = Number(slider.max);
  for (let turn = 0; turn < 2 * total; turn++) {{
    await new Promise((resolve) => setTimeout(resolve, 30));
    const start = performance.now(), drawn = next();
    slider.value = turn < total ? turn + 1 : 2 * total - turn;
    slider.dispatchEvent(new Event("input"));
    await drawn;
    picture.offsetHeight;
    times.push(performance.now() - start);
  }}
  return times;"""
STOP = """const start = performance.now();
  await jupyterapp.commands.execute("notebook:interrupt-kernel");
  await window.running;
  return performance.now() - start;"""


@contextmanager
def chromium() -> Iterator[Window]:
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
        yield Chromium(browser.new_page())


@contextmanager
def firefox() -> Iterator[Window]:
    with TemporaryDirectory() as profile, closing(Firefox(Path(profile))) as window:
        yield window


Launcher = Callable[[], AbstractContextManager[Window]]


def install_pyodide(home: Path, served: Path) -> None:
    options = ["--silent", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", str(home)]
    subprocess.run(["npm", "install", *options, f"pyodide@{PYODIDE}"], check=True)
    served.mkdir()
    for pattern in PYODIDE_FILES:
        for file in (home / "node_modules" / "pyodide").glob(pattern):
            shutil.copy(file, served)
    (served / "index.html").write_text(PYODIDE_PAGE)


def size(folder: Path) -> str:
    total = sum(len(gzip.compress(file.read_bytes(), 6)) for file in folder.iterdir())
    return f"{total / 1e6:.2f} MB"


def first(window: Window, address: str, expected: str) -> float:
    window.open(address)
    milliseconds, text = evaluate(window, FIRST)
    return Timed(milliseconds / 1000, text).showing(expected).seconds


def stop(lite: Lite) -> float:
    lite.start('print("going"); var n = 0; while (true) n++;')
    wait_until(lambda: "going" in lite.text())
    return Timed(evaluate(lite.window, STOP) / 1000, lite.text()).showing("Interrupted").seconds


def rows(name: str, launch: Launcher, site: Site) -> list[list[str]]:
    ours, theirs = [], []
    for turn in range(ROUNDS):
        with launch() as window:
            # A browser that has only just started is busy with itself.
            window.open(site.url)
            theirs.append(first(window, site.url + "pyodide/", "42"))
            ours.append(first(window, site.url + "play/", "list"))
            if turn == ROUNDS - 1:
                steps = [time / 1000 for time in evaluate(window, STEPS)]
                lite = Lite(window, site.url, TOUR.name)
                lite.new("stackbook")
                stops = [stop(lite) for _ in range(5)]
    middle = statistics.median
    return [
        [f"{name}: first picture or result", duration(middle(ours)), duration(middle(theirs))],
        [f"{name}: a step, median", duration(middle(steps)), ""],
        [f"{name}: a step, 95th percentile", duration(statistics.quantiles(steps, n=20)[-1]), ""],
        [f"{name}: Stop in JupyterLite", duration(middle(stops)), ""],
    ]


def measure() -> str:
    with TemporaryDirectory() as home, closing(Site(FOLDER, Path(home))) as site:
        install_pyodide(Path(home), site.folder / "pyodide")
        found = [["First load, gzipped", size(site.folder / "play"), size(site.folder / "pyodide")]]
        found += rows("Chromium", chromium, site) + rows("Firefox", firefox, site)
    method = (
        "From a static server on loopback, with an empty cache. Stackbook opens the playground and "
        "draws its first example; Pyodide, with no editor, works out `6 * 7`. Medians of "
        f"{ROUNDS}. A step is timed from the slider's event to the new picture's layout, through "
        "that example and back. Stop is timed from the command to the cell's end."
    )
    return table("In a browser", method, ["Measure", "Stackbook", f"Pyodide {PYODIDE}"], found)

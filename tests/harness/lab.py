"""A real JupyterLab on loopback, and the few things that every browser test does in it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright

from harness.kernel import KERNEL_NAMES
from harness.program import TIMEOUT, wait_until


def launch_chromium(playwright: Playwright) -> Browser:
    """The Chromium that STACKBOOK_CHROMIUM names, or else the one on PATH."""
    path = os.environ.get("STACKBOOK_CHROMIUM") or shutil.which("chromium")
    assert path, "the browser tests need chromium on PATH; tests/run installs it"
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(
        executable_path=path, args=[*quiet, "--disable-smooth-scrolling"]
    )


class Lab:
    """Serves the notebooks in `folder`."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "notebooks"
        self.folder.mkdir()
        self._token = secrets.token_hex()
        runtime = home / "runtime"
        self._server = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", "--port=0", "--log-level=ERROR", "--expose-app-in-browser"),
                "--LabApp.news_url=None",
                "--LabApp.extension_manager=readonly",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            ],
            cwd=self.folder,
            env=os.environ | {"JUPYTER_TOKEN": self._token, "JUPYTER_RUNTIME_DIR": str(runtime)},
        )
        wait_until(lambda: any(runtime.glob("jpserver-*.html")))
        self.url: str = json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"]

    def new_notebook(self, cells: list[str], language: str = "mini") -> str:
        """Saves a notebook of code cells, and gives its name."""
        name = f"{secrets.token_hex(4)}.ipynb"
        blank: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
        notebook = {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": {"name": KERNEL_NAMES[language], "display_name": language}},
            "cells": [{"cell_type": "code", "source": code, **blank} for code in cells],
        }
        (self.folder / name).write_text(json.dumps(notebook))
        return name

    def address(self, name: str) -> str:
        """Where a notebook opens in a workspace of its own."""
        return f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self._token}"

    def open(self, page: Page, name: str) -> None:
        """Opens a notebook, and waits for its kernel."""
        page.goto(self.address(name))
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                       ?.kernelDisplayStatus === 'idle'"""
        )

    def close(self) -> None:
        self._server.terminate()
        self._server.wait(TIMEOUT)


def command(page: Page, name: str, **arguments: Any) -> None:
    """Runs one of JupyterLab's commands, such as `notebook:run-all-cells`, to its end."""
    page.evaluate(
        "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }",
        [name, arguments],
    )


def start_command(page: Page, name: str) -> None:
    """Starts a command that will wait for the test, as a cell that prompts does."""
    page.evaluate("name => { window.jupyterapp.commands.execute(name); }", name)


def cell_outputs(page: Page) -> list[list[dict[str, Any]]]:
    """The outputs of each code cell, as they would be saved."""
    cells = page.evaluate("() => window.jupyterapp.shell.currentWidget.model.toJSON().cells")
    return [cell["outputs"] for cell in cells if cell["cell_type"] == "code"]

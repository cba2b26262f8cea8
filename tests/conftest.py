"""Fixtures for every end-to-end test. A kernel's working directory is the test's `tmp_path`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

from harness.kernel import Kernel
from harness.lab import Lab, launch_chromium
from harness.program import TIMEOUT, stackbook


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A folder's tests share servers and builds, so one process runs them all."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(scope="session", autouse=True)
def private_jupyter(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Registers the program under test, and keeps Jupyter away from the user's own files."""
    home = tmp_path_factory.mktemp("jupyter")
    stackbook("install", "--prefix", home).check_returncode()
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("JUPYTER_PATH", str(home / "share" / "jupyter"))
        for kind in ("CONFIG", "DATA", "RUNTIME"):
            environment.setenv(f"JUPYTER_{kind}_DIR", str(home / kind.lower()))
        yield


@pytest.fixture
def start_kernel(tmp_path: Path) -> Iterator[Callable[..., Kernel]]:
    with ExitStack() as started:

        def start(language: str = "mini", **options: Any) -> Kernel:
            return started.enter_context(closing(Kernel(language, tmp_path, **options)))

        yield start


@pytest.fixture
def mini(start_kernel: Callable[..., Kernel]) -> Kernel:
    return start_kernel("mini")


@pytest.fixture
def c(start_kernel: Callable[..., Kernel]) -> Kernel:
    return start_kernel("c")


@pytest.fixture(scope="session")
def lab(private_jupyter: None, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Lab]:
    with closing(Lab(tmp_path_factory.mktemp("lab"))) as server:
        yield server


# Playwright keeps an event loop running, which jupyter_client has to work around, so it lasts no
# longer than the file that needs it.
@pytest.fixture(scope="module")
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
        yield browser


@pytest.fixture
def page(chromium: Browser) -> Iterator[Page]:
    with closing(chromium.new_context(viewport={"width": 1400, "height": 1000})) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        yield context.new_page()

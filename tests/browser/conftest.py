import shutil
from collections.abc import Iterator
from contextlib import closing

import pytest
from playwright.sync_api import Browser

from course.notebooks import FOLDER
from course.windows import Chromium, Window
from harness.firefox import Firefox
from harness.site import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Site]:
    """The course, with a few files for programs to read."""
    notebooks = shutil.copytree(FOLDER, tmp_path_factory.mktemp("course") / "notebooks")
    (notebooks / "lib").mkdir()
    (notebooks / "lib" / "base.h").write_text("#define BASE 40 // 마흔\n", "utf-8")
    (notebooks / "bytes.bin").write_bytes(bytes([255, 2]))
    with closing(Site(notebooks, tmp_path_factory.mktemp("served"))) as served:
        yield served


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def window(
    request: pytest.FixtureRequest, chromium: Browser, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Window]:
    if request.param == "firefox":
        with closing(Firefox(tmp_path_factory.mktemp("firefox"))) as firefox:
            yield firefox
    else:
        with closing(chromium.new_page()) as page:
            yield Chromium(page)

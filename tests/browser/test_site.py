"""What `install/site` puts together."""

import shutil

from course.notebooks import NOTEBOOKS, TOUR
from harness.site import assemble


def test_a_lecture_leads_to_its_live_copy_and_nothing_leaves_the_site(site, page):
    asked, errors = [], []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(site.url)
    page.get_by_role("link", name="Playground", exact=True).click()
    page.locator("#picture table").first.wait_for()
    page.goto(f"{site.url}{NOTEBOOKS[2].stem}.html")
    assert errors == []
    page.get_by_role("link", name="Run this lecture live").click()
    page.wait_for_url("**/lite/**")
    page.get_by_text("Stackbook (Mini) | Idle").wait_for()
    assert page.get_by_role("tab", name=NOTEBOOKS[2].name).is_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:", "blob:"))] == []


def test_a_lecturers_own_folder(tmp_path):
    notebooks, site = tmp_path / "CS 101", tmp_path / "site"
    (notebooks / "week 1").mkdir(parents=True)
    assert "no notebooks" in assemble(notebooks, site).stderr
    shutil.copy(TOUR, notebooks / "week 1" / "첫 강의.ipynb")
    (notebooks / ".answers.c").write_text("")
    site.mkdir()
    (site / "thesis.txt").write_text("")
    assert "Move it away" in assemble(notebooks, site).stderr
    (site / "thesis.txt").unlink()

    assert assemble(notebooks, site).returncode == 0
    assert "<title>CS 101" in (site / "index.html").read_text("utf-8")
    lecture = (site / "week 1" / "첫 강의.html").read_text("utf-8")
    assert 'href="../lite/lab/index.html?path=week%201/%EC%B2%AB%20' in lecture
    assert (site / "lite" / "files" / "week 1" / "첫 강의.ipynb").exists()
    assert not list(site.rglob(".answers.c"))

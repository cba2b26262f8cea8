"""`stackbook run --html` makes a lesson of a file of cells or of a saved notebook."""

import jupytext
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from harness.program import stackbook

SOLUTION = {"tags": ["solution"]}


def notebook(*cells, kernel="stackbook", **metadata):
    language = "c" if kernel == "stackbook-c" else "mini"
    kernelspec = {"name": kernel, "display_name": kernel, "language": language}
    return new_notebook(cells=list(cells), metadata={"kernelspec": kernelspec, **metadata})


@pytest.fixture(params=["ipynb", "js"])
def extension(request):
    return request.param


@pytest.fixture
def publish(tmp_path):
    def publish(lesson, *options, extension="ipynb", status=0):
        source = tmp_path / f"week.{extension}"
        if extension == "ipynb":
            nbformat.write(lesson, source)
        else:
            lesson.metadata.jupytext = {"notebook_metadata_filter": "lang,title"}
            jupytext.write(lesson, source, fmt=f"{extension}:percent")
        result = stackbook("run", source, "--html", tmp_path / "week.html", *options)
        assert result.returncode == status, result.stderr
        return BeautifulSoup((tmp_path / "week.html").read_text("utf-8"), "html.parser")

    return publish


def texts(page, selector):
    return [each.get_text().strip() for each in page.select(selector)]


def test_prose_is_rendered_and_code_is_coloured_and_numbered(publish, extension):
    prose = "# Two `parts`\n\nIs *a*<b? $a_1 * b_2 * c$ [Next](b.ipynb#End)\n\n|x|\n|-|\n|1|"
    cells = [new_markdown_cell(prose), new_code_cell('var s = "a"; // b\n1 < 2')]
    page = publish(notebook(*cells, new_markdown_cell("## The end")), extension=extension)
    assert texts(page, "title, h1") == ["Two parts"] * 2
    assert texts(page, ".prose p, .prose em, .prose td") == [
        "Is a<b? $a_1 * b_2 * c$ Next",
        "a",
        "1",
    ]
    assert page.a["href"] == "b.html#End" and page.h2["id"] == "The-end"
    assert texts(page, ".prompt, .line, .output") == [
        "cell 1",
        'var s = "a"; // b',
        "1 < 2",
        "true",
    ]
    assert texts(page, ".keyword, .text, .comment") == ["var", '"a"', "// b"]


def test_metadata_gives_the_title_and_the_language(publish, extension):
    page = publish(
        notebook(new_code_cell("1"), title="3주: <스택>", lang="ko"), extension=extension
    )
    assert texts(page, "title, h1") == ["3주: <스택>"] * 2
    assert page.html["lang"] == "ko"


def test_raw_html_runs_nothing_and_disturbs_nothing(publish):
    prose = (
        "<script>alert(1)</script><style>*{display:none}</style><kbd onclick='alert(2)'>K</kbd>\n\n"
        "[a](javascript:alert(3)) [b](data:text/html,alert) <iframe src=x></iframe>\n\n"
        "</div></main><details><div style='position:fixed' class='stackbook-stepper'>"
    )
    page = publish(notebook(new_markdown_cell(prose), new_code_cell("6 * 7")))
    assert not any(word in str(page.main) for word in ("alert", "style", "iframe", "stepper"))
    assert texts(page, "kbd, main > .output") == ["K", "42"]


def test_attached_images_are_in_the_page(publish):
    images = {"a": {"image/png": "AAAA"}, "a2": {"image/gif": "BBBB"}}
    cell = new_markdown_cell("![](attachment:a2) ![](attachment:a) ![](attachment:a)")
    cell.attachments = images
    sources = [image["src"] for image in publish(notebook(cell)).select("img")]
    assert sources == ["data:image/gif;base64,BBBB", *["data:image/png;base64,AAAA"] * 2]


def test_solutions_are_folded_or_left_out(publish, extension):
    lesson = notebook(
        new_markdown_cell("Double it."),
        new_markdown_cell("The secret is a sum.", metadata=SOLUTION),
        new_code_cell('function twice(n) { return n + n; }\nprint("secret");', metadata=SOLUTION),
        new_markdown_cell("Try it."),
        new_code_cell("twice == null"),
        new_markdown_cell("<details><summary>Own</summary>secret</details>", metadata=SOLUTION),
    )
    page = publish(lesson, extension=extension)
    assert texts(page, "details:not([open]) > summary") == ["Solution", "Own"]
    assert "".join(texts(page, "details")).count("secret") == str(page).count("secret") == 4
    page = publish(lesson, "--no-solutions", extension=extension)
    assert "secret" not in str(page) and not page.details
    assert texts(page, ".prose, .prompt, .output") == ["Double it.", "Try it.", "cell 2", "false"]


def test_no_later_cell_quotes_a_solution_that_is_left_out(publish, extension):
    solution = "function f(n) {\n  if (n < 7777) n = n + 0; // secret\n  return 7777 / n;\n}"
    later = ["%%trace\nf(2)", "%%view environment\nvar g = f;", "%%expect DivideByZero\nf(0)"]
    later += ["%%trace --by expression\nf(2)", "%code f", "f(0)"]
    lesson = notebook(new_code_cell(solution, metadata=SOLUTION), *map(new_code_cell, later))
    code = ("secret", "7777 / n", "n &lt; 7777")
    page = str(publish(lesson, extension=extension, status=70))
    assert all(page.count(each) > 1 for each in code) and "left out)" not in page
    page = publish(lesson, "--no-solutions", extension=extension, status=70)
    assert [each for each in code if each in str(page)] == []
    assert "(solution left out)" in texts(page, ".stackbook-report")[0]
    assert "cell 1, line 3" in texts(page, ".stackbook-report")[0]


def test_a_stepper_and_a_report_quote_only_their_own_cell(publish, extension):
    cells = ["// elsewhere\n1", "%%trace\nvar a = 1;", "1;\n[1][5]", "// unreached"]
    page = publish(notebook(*map(new_code_cell, cells)), extension=extension, status=70)
    assert set(texts(page, ".stackbook-source-name")) == {"cell 2"}
    assert str(page).count("elsewhere") == 1 and "unreached" not in str(page)
    assert "cell 3:2" in page.select(".error")[-1].get_text().replace(", line ", ":")


def test_a_notebook_runs_as_it_does_in_jupyter(publish, tmp_path):
    (tmp_path / "size.h").write_text("#define SIZE 41\n")
    lesson = notebook(
        new_code_cell('#include <stdlib.h>\n#include "size.h"\nexit(3);'),
        new_code_cell(""),
        new_code_cell("nope", metadata={"tags": ["raises-exception"]}),
        new_code_cell("SIZE + 1"),
        kernel="stackbook-c",
    )
    page = publish(lesson)
    assert texts(page, ".prompt") == ["cell 1", "cell 2", "cell 3"]
    assert "nope" in texts(page, ".stackbook-report")[0] and texts(page, ".output")[-1] == "42"


def test_a_script_includes_the_header_beside_it(publish, tmp_path):
    (tmp_path / "size.h").write_text("#define SIZE 42\n")
    lesson = notebook(new_code_cell('#include "size.h"\nSIZE'), kernel="stackbook-c")
    assert texts(publish(lesson, extension="cpp"), ".output") == ["42"]


def test_a_notebook_runs_with_no_page_whatever_its_saved_outputs_weigh(tmp_path):
    cell = new_code_cell("print(6 * 7);")
    cell.outputs = [nbformat.v4.new_output("stream", text="x" * (9 << 20))]
    nbformat.write(notebook(cell), tmp_path / "a.ipynb")
    result = stackbook("run", tmp_path / "a.ipynb")
    assert (result.returncode, result.stdout) == (0, "42\n")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("{", "is not a notebook"),
        ("[]", "format 4"),
        ('{"cells": [{}]}', "no source"),
        ('{"cells": [], "metadata": {"kernelspec": {"name": "python3"}}}', "`python3`"),
    ],
)
def test_what_is_not_one_of_our_notebooks_is_refused(text, reason, tmp_path):
    (tmp_path / "a.ipynb").write_text(text)
    result = stackbook("run", "a.ipynb", "--html", "a.html", cwd=tmp_path)
    assert result.returncode == 66 and reason in result.stderr
    assert not (tmp_path / "a.html").exists()

"""Files of cells, under `%load` and `stackbook run`, and what a program may not read."""

import os

import jupytext
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from harness.pictures import shown_text
from harness.program import stackbook


def test_load_runs_a_file_in_its_own_language(mini, tmp_path):
    (tmp_path / "two words.mini").write_text("function half(n) { return n / 2; }\nhalf(8)")
    (tmp_path / "greet.c").write_text('#include <stdio.h>\nint main(void) { puts("hi"); }')
    assert mini.run('%load "two words.mini"').value == "4"
    outcome = mini.run("%load two words.mini\n%load greet.c\nhalf(2)")
    assert (outcome.stdout, outcome.value) == ("hi\n", "1")


def test_a_report_names_the_line_of_the_file(mini, tmp_path):
    (tmp_path / "a.mini").write_text("// %%\nvar n = 0;\n// %%\nn = 1 / n;\n// %%\nn = 9;")
    assert "a.mini, line 4" in mini.execute("%load a.mini").report
    assert mini.run("n").value == "0"


def test_the_cells_of_a_loaded_file_are_cells(mini, tmp_path):
    cells = ["var n = 1;", "%%try\nn = 2;", "%%expect SyntaxError\nn +", "n"]
    (tmp_path / "a.mini").write_text("".join(f"// %%\n{cell}\n" for cell in cells))
    assert mini.run("%load a.mini").value == "1"
    assert shown_text(mini.run("%undo")) == "Undid a.mini."
    assert mini.execute("%%try\n%load a.mini").error == "UsageError"


def test_a_file_that_loads_or_includes_itself_is_refused(mini, tmp_path):
    (tmp_path / "a.mini").write_text("%load a.mini\n%load a.mini")
    (tmp_path / "a.h").write_text('#include "a.h"\n#include "a.h"')
    assert mini.execute("%load a.mini").error == "LimitExceeded"
    assert mini.execute('%%c\n#include "a.h"').error == "LimitExceeded"


@pytest.mark.parametrize("reading", ["%load {}", '%%c\n#include "{}"'])
def test_only_small_regular_files_under_the_working_directory_are_read(
    mini, tmp_path, tmp_path_factory, reading
):
    outside = tmp_path_factory.mktemp("outside") / "private.h"
    outside.write_text("confidential")
    (tmp_path / "link.h").symlink_to(outside)
    (tmp_path / "folder").mkdir()
    (tmp_path / "large.h").write_text(" " * (9 << 20))
    os.mkfifo(tmp_path / "pipe.h")
    for path, cause in [
        (outside, "working directory"),
        (os.path.relpath(outside, tmp_path), "working directory"),
        ("link.h", "working directory"),
        ("folder", "regular file"),
        ("pipe.h", "regular file"),
        ("large.h", "8 MiB"),
        ("absent.h", "no file"),
    ]:
        report = " ".join(mini.execute(reading.format(path)).report.split())
        assert cause in report and "confidential" not in report, report


def test_c_changes_no_file_and_starts_no_process(c, tmp_path):
    assert c.run('fclose(fopen("made", "w"))').value == "0"
    outcome = c.execute('system("touch made");')
    assert (outcome.error, "touch" in outcome.report) == ("Unsupported", True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("kernel", "language", "extension", "code"),
    [
        ("stackbook", "mini", "js", "var answer = 42;"),
        ("stackbook", "javascript", "js", "var answer = 42;"),
        ("stackbook-c", "c++", "cpp", "int answer = 42;"),
    ],
)
def test_what_jupytext_writes_runs(mini, tmp_path, kernel, language, extension, code):
    cells = [
        new_markdown_cell("# Prose /* with\n%reset\nin it"),
        new_code_cell(code, metadata={"tags": ["setup"]}),
        new_raw_cell("%reset"),
        new_code_cell("%%try\nanswer = 7;"),
        new_code_cell("// %d is only a comment\n%memory answer"),
    ]
    kernelspec = {"name": kernel, "language": language, "display_name": "Stackbook"}
    notebook = new_notebook(cells=cells, metadata={"kernelspec": kernelspec})
    text = jupytext.writes(notebook, f"{extension}:percent")
    assert ("// %memory" in text) == (language != "mini")
    (tmp_path / f"a.{extension}").write_text(text, encoding="utf-8-sig", newline="\r\n")
    result = stackbook("run", f"a.{extension}", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "│ 42 │" in result.stdout
    assert "│ 42 │" in shown_text(mini.run(f"%load a.{extension}"))


def test_comments_stay_comments_in_a_file_without_cells(tmp_path):
    (tmp_path / "a.mini").write_text("var n = 1;\n// %reset\nprint(n);")
    assert stackbook("run", "a.mini", cwd=tmp_path).stdout == "1\n"


def test_a_command_in_plain_c_is_explained(tmp_path):
    (tmp_path / "a.c").write_text("int main(void) {}\n%heap\n")
    result = stackbook("run", "a.c", cwd=tmp_path)
    assert (result.returncode, "`// %%`" in result.stderr) == (65, True)


def test_run_keeps_notes_and_reports_off_standard_output(tmp_path):
    source = "// %%\n%layout x86\n// %%\n%%expect NullPointer\n*null\n// %%\n%%time\nprint(1);"
    (tmp_path / "a.mini").write_text(source)
    result = stackbook("run", "a.mini", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "1\n")
    assert [word for word in ("x86", "NullPointer", "took") if word not in result.stderr] == []


def test_exit_ends_a_file_of_cells_and_input_carries_over(tmp_path):
    source = '// %%\nint a, b; scanf("%d", &a);\n// %%\nscanf("%d", &b); exit(a + b);\n// %%\n1 / 0'
    (tmp_path / "a.c").write_text(source)
    assert stackbook("run", "a.c", cwd=tmp_path, stdin="3 4\n").returncode == 7

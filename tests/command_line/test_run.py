"""`stackbook run`."""

import subprocess

import pytest

from harness.program import TIMEOUT, binary, stackbook


@pytest.fixture
def run(tmp_path):
    def run_source(name, source, *arguments, **options):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return stackbook("run", name, *arguments, cwd=tmp_path, **options)

    return run_source


def test_only_the_programs_output_is_printed(run):
    result = run("a.mini", "var x = 2;\nx\n// %%\nprint(x * read);\nx\n", stdin="21\n")
    assert (result.returncode, result.stdout, result.stderr) == (0, "42\n", "")


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_no_number_is_split_by_the_end_of_a_buffer(run, separator):
    numbers = range(10**12, 10**12 + 12_000)
    source = f"var sum = 0; for (var i = 0; i < {len(numbers)}; i++) sum += read; print(sum);"
    result = run("a.mini", source, stdin=separator.join(map(str, numbers)))
    assert result.stdout == f"{sum(numbers)}\n"


def test_c_gets_arguments_and_input_and_gives_its_status(run):
    source = r"""
        #include <stdio.h>
        int main(int argc, char **argv) {
            for (int i = 0; i < argc; i++) printf("[%s]", argv[i]);
            for (int c; (c = getchar()) != EOF;) putchar(c);
            fputs("done", stderr);
            return 259;
        }"""
    result = run("a.c", source, "--", "--layout", "two words", stdin="합\nno line break")
    assert result.stdout == "[a.c][--layout][two words]합\nno line break"
    assert (result.returncode, result.stderr) == (3, "done")


@pytest.mark.parametrize(
    ("source", "status", "stdout", "name"),
    [("print(1); 1 +", 65, "", "SyntaxError"), ("print(1); 1 / 0", 70, "1\n", "DivideByZero")],
)
def test_a_report_goes_to_standard_error_without_colours(run, source, status, stdout, name):
    result = run("a.mini", source)
    assert (result.returncode, result.stdout) == (status, stdout)
    assert name in result.stderr and "a.mini" in result.stderr and "\x1b" not in result.stderr


def test_a_picture_that_is_asked_for_is_printed(run):
    assert "answer" in run("a.mini", "var answer = 42; show();").stdout


def test_the_layout_is_real(run):
    source = "function sum(n) { if (n == 0) return 0; return sum(n - 1) + n; }\nprint(sum(3));"
    assert run("a.mini", source, "--layout", "dijkstra").stdout == "6\n"
    assert "NeverReturns" in run("a.mini", source, "--layout", "fixed").stderr
    unknown = run("a.mini", source, "--layout", "sideways")
    assert (unknown.returncode, "upward" in unknown.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(run, encoding):
    source = 'var 합 = "é";\r\n// %%\r\nprint(합);\r\n'.encode(encoding)
    assert run("a.mini", source).stdout == "é\n"


def test_an_older_encoding_runs_and_is_named_once(run, tmp_path):
    (tmp_path / "a.h").write_bytes('#undef A\n#define A "résumé" /* déjà vu */'.encode("latin-1"))
    source = '#include "a.h"\n#include "a.h"\nint main(void) { printf("합계를 구한다 " A); }'
    result = run("a.c", source.encode("cp949"))
    assert result.stdout == "합계를 구한다 résumé"
    assert result.stderr.splitlines() == [
        "`a.c` is not Unicode, and was read as EUC-KR.",
        "`a.h` is not Unicode, and was read as windows-1252.",
    ]
    loaded = run("b.mini", b"%load a.c")
    assert (loaded.stdout, loaded.stderr) == (result.stdout, result.stderr)


def test_an_unreadable_file_is_explained(tmp_path):
    missing = stackbook("run", "absent.c", cwd=tmp_path)
    assert (missing.returncode, missing.stderr) == (66, "stackbook: There is no file `absent.c`.\n")


def test_headers_beside_the_file_are_found_from_anywhere(tmp_path):
    for folder in ("course", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "course/seven.h").write_text("#define SEVEN 7\n")
    (tmp_path / "course/a.c").write_text('#include "seven.h"\nint main(void) { return SEVEN; }')
    assert stackbook("run", "course/a.c", cwd=tmp_path).returncode == 7
    assert stackbook("run", "../course/a.c", cwd=tmp_path / "elsewhere").returncode == 7


def test_headers_in_other_folders_are_refused(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "private.h").write_text("a secret")
    (tmp_path / "course/a.c").write_text('#include "../private.h"\nint main(void) {}')
    result = stackbook("run", "a.c", cwd=tmp_path / "course")
    assert result.returncode == 65
    assert "working directory" in result.stderr and "secret" not in result.stderr


def test_a_closed_pipe_ends_an_endless_program_quietly(tmp_path):
    (tmp_path / "a.mini").write_text('while (true) print("y");')
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([binary(), "run", tmp_path / "a.mini"], **pipes) as process:
        assert process.stdout.readline() == b"y\n"
        process.stdout.close()
        assert (process.wait(TIMEOUT), process.stderr.read()) == (141, b"")


def test_the_page_holds_every_cell_up_to_a_fault_and_loads_nothing(run, tmp_path, page):
    source = 'var pair = {left := 1};\nprint("<i>");\n// %%\n6 * 7\n// %%\n1 / 0\n'
    result = run("a.mini", source, "--html", "a.html")
    assert (result.returncode, result.stdout) == (70, "<i>\n")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "a.html").as_uri())
    assert page.locator("main > .code").count() == 3
    assert [text.strip() for text in page.locator("main > .output").all_inner_texts()] == [
        "<i>",
        "42",
    ]
    assert "left" in page.locator("main > .picture").first.inner_text()
    assert "DivideByZero" in page.locator("main > .error").inner_text()
    assert requests == [page.url]


def test_the_page_never_replaces_the_source(run, tmp_path):
    assert run("a.mini", "1", "--html", "./a.mini").returncode == 1
    assert (tmp_path / "a.mini").read_text() == "1"

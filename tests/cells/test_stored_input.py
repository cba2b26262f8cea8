"""`%stdin` and `%args`: a cell that reads input runs with nobody at the keyboard."""

import pytest

from harness.pictures import shown_text
from harness.program import stackbook

ECHO = "for (int c; (c = getchar()) != EOF;) putchar(c);"
ARGUMENTS = 'int main(int n, char **words) { while (*words) printf("[%s]", *words++); }'


def test_stored_input_and_arguments(c):
    outcome = c.run(r"""%args north "two words"
%stdin "4\nAda\n"
#include <cs50.h>
int main(int argc, string argv[]) {
    int n = get_int("n: ");
    string s = get_string("name: ");
    printf("%d %s %d %s %d\n", argc, argv[2], n, s, getchar());
}""")
    assert (outcome.stdout, outcome.stderr) == ("n: name: 3 two words 4 Ada -1\n", "")


def test_lines_add_up_wherever_they_stand(c, tmp_path):
    (tmp_path / "two words.txt").write_text("disk\n")
    c.run("%%file made.txt\nmemory")
    cell = [
        r'%stdin "a // b\" // c\\" // a comment',
        ECHO,
        "%stdin < two words.txt",
        "%stdin <made.txt",
        '%stdin "한"',
    ]
    assert c.run("\n".join(cell)).stdout == 'a // b" // c\\disk\nmemory\n한'
    assert c.run('%stdin ""\ngetchar()').value == "-1"


def test_they_last_for_one_cell_and_all_its_parts(c):
    cell = (
        '%stdin "abc"\n%args \'a // b\' ""\nputchar(getchar());\n%show off\nputchar(getchar());\n'
    )
    assert c.run(cell + ARGUMENTS).stdout == "ab[main][a // b][]"
    assert c.run("putchar(getchar());\n" + ARGUMENTS, inputs=["typed"]).stdout == "t[main]"


def test_loaded_cells_share_them(mini, tmp_path):
    (tmp_path / "a.mini").write_text("// %%\nprint(read);\n// %%\nprint(read);")
    (tmp_path / "a.c").write_text(ARGUMENTS)
    outcome = mini.run('%stdin "1 2 3"\n%args x\n%load a.mini\n%load a.c\nread')
    assert (outcome.stdout, outcome.value) == ("1\n2\n[main][x]", "3")


def test_a_replay_reads_them_again(mini):
    mini.run('%stdin "4711"\nvar n = read;')
    assert "4711" in shown_text(mini.run("%why n"))


def test_real_input_waits_for_the_next_cell(tmp_path):
    cells = ["putchar(getchar());", '%stdin "xyz"\nputchar(getchar());', ECHO]
    (tmp_path / "a.c").write_text("".join(f"// %%\n{cell}\n" for cell in cells))
    assert stackbook("run", "a.c", cwd=tmp_path, stdin="abc\nd").stdout == "axbc\nd"


@pytest.mark.parametrize(
    "line",
    [
        "%stdin",
        "%stdin 4 5",
        "%stdin “4”",
        '%stdin "a" "b"',
        "%stdin <",
        "%stdin < ../a",
        '%args "a',
    ],
)
def test_a_mistake_is_refused_before_anything_runs(c, line):
    outcome = c.execute(f'puts("ran");\n{line}')
    assert (outcome.error, outcome.stdout) == ("UsageError", "")


def test_input_with_no_code_is_refused(c):
    assert "only for their own cell" in c.execute('%stdin "4"').report

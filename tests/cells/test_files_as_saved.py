"""However an editor saves a file, it gives the same output and the same line numbers."""

import unicodedata

import pytest

from harness.program import stackbook

FILES = {
    "cells.mini": "// %%\nvar café = 2; // two\n// %%\n%%try\ncafé = 3;\n"
    "// %%\nprint(café);\n1 / 0\n",
    "twice.h": "// A header\n#define TWICE(x) \\\n  (2 * (x))\nint café = __LINE__;\n",
    "main.c": '#include <stdio.h>\n#include "twice.h"\nint main(void) { // start\n'
    '  printf("%d\\n", TWICE(café));\n  return *(int *)0;\n}\n',
}

WAYS = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "separate accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "from a web page": lambda text: text.replace(" = ", "\u00a0=\u200e\u2060 ").encode(),
    "a final Ctrl-Z": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("way", WAYS)
def test_run_load_and_include_read_it(way, mini, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_bytes(WAYS[way](text))
    for name, printed, line in [("cells.mini", "2\n", 8), ("main.c", "8\n", 5)]:
        ran, loaded = stackbook("run", name, cwd=tmp_path), mini.execute(f"%load {name}")
        assert (ran.stdout, loaded.stdout) == (printed, printed)
        for report in (ran.stderr, loaded.report):
            assert f"{name}, line {line}" in report


@pytest.mark.parametrize("soft_break", ["\v", "\u2028", "\u2029"])
def test_a_slides_line_break_ends_a_comment(soft_break, c):
    assert c.run(f'// say it{soft_break}puts("ok");').stdout == "ok\n"
    assert c.run(f"%%mini\n// say it{soft_break}print(1);").stdout == "1\n"
    assert c.run(f"#define ONE 1{soft_break}ONE").value == "1"


def test_names_that_look_alike_are_one_name(c):
    composed, decomposed = "합계", unicodedata.normalize("NFD", "합계")
    assert c.run(f"ﬂoat ﬁrst = 1.5, {decomposed} = 2; first + {composed}").value == "3.5"
    assert c.run(f"%%mini\nconﬆ ﬁrst = {{{decomposed} := 2}}; first.{composed}").value == "2"
    assert c.run('strlen("ﬂ")').value == "3"


def test_a_won_sign_for_a_backslash_is_named(c):
    for cell in ('printf("a₩n");', "char end = '₩0';", '%%mini\nprint("a¥tb");'):
        assert "draw a backslash" in c.run(cell).stderr
    price = c.run('puts("₩0, ₩1000 or 5₩");')
    assert (price.stdout, price.stderr) == ("₩0, ₩1000 or 5₩\n", "")
    assert "Type `\\` instead" in c.execute("#define TWO 1 + ₩\n  1\nTWO").report


@pytest.mark.parametrize(
    "code",
    [
        'strcpy(name, "홍길동");',
        'strcpy_s(name, 8, "홍길동");',
        'sscanf_s("홍길동", "%s", name, 8);',
        'char cut[7] = "홍길동";',
        'memcpy(name, "홍길동", sizeof "홍길동");',
        'for (int i = 0; (name[i] = "홍길동"[i]); i++);',
    ],
)
def test_an_array_sized_for_two_bytes_a_syllable_is_told_why_it_is_too_small(code, tmp_path):
    def errors(code):
        text = f"// 학생의 이름을 배열에 복사한다\nint main(void) {{ char name[8]; {code} }}"
        (tmp_path / "name.c").write_bytes(text.encode("cp949"))
        return " ".join(stackbook("run", "name.c", cwd=tmp_path).stderr.split())

    assert "takes 3 bytes, not 2" in errors(code)
    other = errors("name[8] = 0;")
    assert "OutOfBounds" in other and "3 bytes" not in other

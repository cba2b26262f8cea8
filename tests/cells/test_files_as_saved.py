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

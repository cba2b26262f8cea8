"""However a program's files were edited and loaded again, it runs as its newest files do."""

import random

import pytest

from harness.program import stackbook

GUARDED = "#ifndef H\n#define H\n{}\nNum f(Box *); int g(void); extern Box box;\n#endif\n"
INCLUDING = '#include <stdio.h>\n#include "all.h"\n{}\n'

# The versions of each file. They reuse names for other things, and some do not link together.
VERSIONS = {
    "all.h": [
        "#define N 2\ntypedef int Num; typedef struct { Num v[N]; } Box; enum { A, B };",
        "#define N 3\ntypedef double Num; typedef struct { char c; Num v[N]; } Box; enum { B, A };",
        "enum { N = 4, A, B }; typedef long Num; typedef struct box { Num v[N]; } Box;\n"
        "static inline int unused(void) { static int calls; return ++calls; }",
        "#define N 5\n#define A 7\n#define B 8\ntypedef char Num; struct box { Num v[N]; };\n"
        "typedef struct box Box; static int in_each = 3;",
    ],
    "a.c": [
        "static int count = 1; Box box = {.v = {1, 2}};\n"
        "Num f(Box *b) { return b->v[1] + count++ + A; }",
        "#define K 9\nstatic double count = K; Box box; static int help(void) { return N; }\n"
        "Num f(Box *b) { return help() + count + sizeof *b; }",
        "struct p { int x; }; static struct p count = {4}; int shared = 2; Box box = {.v = {B}};\n"
        "Num f(Box *b) { static int calls; return count.x + b->v[0] + ++calls; }",
        "typedef short T; int help(void) { return sizeof(T); } Box box;\n"
        "Num f(Box *b) { return help(); }",
    ],
    "b.c": [
        "static int count = 10; int g(void) { return f(&box) + count++; }",
        "#define K 20\nstatic int help(void) { return K; }\n"
        "int g(void) { return help() + f(&box) * B; }",
        "struct p { char y[N]; }; typedef long T;\n"
        "int g(void) { return sizeof(struct p) + sizeof(T) + f(&box); }",
        "int shared = 5; enum { count = 3 }; int g(void) { return shared + count; }",
        "extern int shared; int help(void); int g(void) { return shared; }",
    ],
    "main.c": [
        'int main(void) { int a = g(), b = g(); printf("%d %d %g", a, b, (double)f(&box)); }',
        "static int count; int K = 1;\n"
        'int main(void) { count += g(); printf("%d %zu", count + K, sizeof box); }',
    ],
}


@pytest.mark.parametrize("seed", range(4))
def test_loading_edited_files_gives_what_running_them_gives(c, tmp_path, seed):
    choices, linked = random.Random(seed), 0
    for turn in range(12):
        for name in choices.sample(list(VERSIONS), choices.randint(1, 3) if turn else 4):
            around = GUARDED if name.endswith(".h") else INCLUDING
            (tmp_path / name).write_text(around.format(choices.choice(VERSIONS[name])))
        order = choices.sample(["a.c", "b.c", "main.c"], 3)
        expected = stackbook("run", *order, cwd=tmp_path)
        found = c.execute(f"%load {' '.join(order)}")
        assert (found.error is None) == (expected.returncode == 0), found.report + expected.stderr
        if found.error is None:
            assert (found.stdout, found.stderr) == (expected.stdout, "")
            linked += 1
    assert linked >= 4

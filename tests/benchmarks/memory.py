"""What the greediest cells cost a kernel. It reads /proc, so it needs Linux."""

from collections.abc import Sequence

from benchmarks.client import launched
from benchmarks.tables import duration, table

Cell = str | tuple[str, str]

FILL = "for (struct node *n; (n = malloc(sizeof *n)); head = n) n->next = head;"
FREE = "while (head) { struct node *n = head->next; free(head); head = n; }"
DOUBLING = "".join(f"#define M{n} M{n - 1} M{n - 1}\n" for n in range(1, 40))
TABLE = "int main(void) { static int dp[3001][3001]; memset(dp, 1, sizeof dp); }"
HANGUL = """var s = "가a", n = 0; while (len(s) < 64000) s = s + s;
    for (var i = 0; i < len(s); i++) if (s[i] == "a") n++;"""
GROWING = "int *v = 0; for (int i = 0; i < 256000; i++) { v = realloc(v, 4 * i + 4); v[i] = i; }"

# Each runs in a kernel of its own. A pair is a cell and the error that it must end in.
WORK: list[tuple[str, str, list[Cell]]] = [
    (
        "Fill the heap with 8-byte nodes, free them, fill it again, and `%why`",
        "c",
        ["struct node { struct node *next; } *head = NULL;", FILL, FREE, FILL, "%why head"],
    ),
    ("`while (malloc(1));`", "c", ["while (malloc(1));"]),
    (
        "Write all of a 300 MiB block, in three cells",
        "c",
        ["char *big = malloc(300 << 20);", *[f"memset(big, {n}, 300 << 20);" for n in range(3)]],
    ),
    ("A program with a 36 MB `static` table, eight times", "c", [TABLE] * 8),
    ("Refuse `x++;` two million times", "c", ["int x;", ("x++;" * 2_000_000, "LimitExceeded")]),
    ("The same in Mini", "mini", ["var x;", ("x++;" * 2_000_000, "LimitExceeded")]),
    (
        "Refuse four million initial values",
        "c",
        [("int a[] = {" + "1," * 4_000_000 + "};", "LimitExceeded")],
    ),
    (
        "Refuse macros that double 39 times",
        "c",
        [(f"#define M0 x++;\n{DOUBLING}int x; M39", "LimitExceeded")],
    ),
    ("Compile and run `x++;` 300,000 times", "c", ["int x;", "x++;" * 300_000]),
    ("In Mini, index each character of a long Hangul string", "mini", [HANGUL]),
    ("`realloc` an array one item longer 256,000 times", "c", [GROWING]),
    ("8,000 places that each warn", "c", ["int x, m = 2147483647;", "x = m + 1;\n" * 8_000]),
]


def measure() -> str:
    rows = [[name, *cost(language, cells)] for name, language, cells in WORK]
    method = (
        "One run each in a new kernel with the default budget; in C unless a row says otherwise."
    )
    return table("Greedy cells", method, ["Work", "Processor time", "Peak resident"], rows)


def cost(language: str, cells: Sequence[Cell]) -> list[str]:
    with launched(language) as kernel:
        for cell in cells:
            kernel.run(*([cell] if isinstance(cell, str) else cell))
        return [duration(kernel.processor_seconds()), f"{kernel.peak_bytes() >> 20:,} MiB"]

"""Files and the system's functions, at a large exercise's size and at ten times that."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import agreeing, interleaved, process
from benchmarks.tables import duration, table
from harness.program import binary

ROUNDS = 3

PRELUDE = """
#include <alloca.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
jmp_buf back;
void dive(int depth) { if (depth == 0) longjmp(back, 1); dive(depth - 1); }
int main(int argc, char *argv[]) {
    long n = atol(argv[1]), sum = 0;
    char text[300] = "";
    FILE *file = tmpfile();
"""
ENDING = 'fclose(file); printf("%ld", sum); }'

# Each with its usual count.
WORK = {
    "Lines through `fprintf` and `fscanf`": (
        150_000,
        """for (long i = 0; i < n; i++) fprintf(file, "word%ld %ld\\n", i, i);
        rewind(file);
        for (long i; fscanf(file, "%45s %ld", text, &i) == 2;) sum += i;""",
    ),
    "Bytes through `fputc` and `fgetc`": (
        1_000_000,
        """for (long i = 0; i < n; i++) fputc(i % 200, file);
        rewind(file);
        for (int c; (c = fgetc(file)) != EOF;) sum += c;""",
    ),
    "Records updated in place": (
        100_000,
        """for (long i = 0; i < n; i++) fwrite(text, 40, 1, file);
        for (long i = 0; i < n; i++) {
            fseek(file, i * 7919 % n * 40, SEEK_SET), fread(text, 40, 1, file);
            sum += ++text[0], fseek(file, -40, SEEK_CUR), fwrite(text, 40, 1, file);
        }""",
    ),
    "Files made, read and removed": (
        400,
        """for (int pass = 0; pass < 2; pass++)
            for (long i = 0; i < n; i++) {
                sprintf(text, "/tmp/stackbook-%s-%ld", argv[2], i);
                int it = open(text, O_RDWR | O_CREAT, 0600);
                sum += pass ? read(it, text + 100, 200) + unlink(text) : write(it, text, 100);
                close(it);
            }""",
    ),
    "Calls of `sbrk`": (100_000, "while (n--) sum += ++*(char *)sbrk(48);"),
    "Pages mapped and unmapped": (
        10_000,
        """while (n--) {
            char *page = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            sum += ++page[9], munmap(page, 4096);
        }""",
    ),
    "Calls of `alloca` in one frame": (10_000, "while (n--) sum += *(char *)alloca(16) = 1;"),
    "Jumps out of five frames": (
        20_000,
        "for (volatile long i = 0; i < n; i++) if (!setjmp(back)) dive(4); sum = n;",
    ),
}


def measure() -> str:
    with tempfile.TemporaryDirectory() as name:
        rows = [row(title, *work, Path(name)) for title, work in WORK.items()]
    method = f"Whole processes, whose output must be gcc's. Medians of {ROUNDS}."
    header = ["Work", "Count", "Time", "Ten times as many", "The same with gcc -O0"]
    return table("Files and the system", method, header, rows)


def row(title: str, count: int, body: str, folder: Path) -> list[str]:
    source = folder / "work.c"
    source.write_text(PRELUDE + body + ENDING)
    ours = partial(process, binary(), "run", source, "--")
    usual, large = (str(count), folder.name), (str(10 * count), folder.name)
    process("gcc", "-O0", source, "-o", folder / "work")
    theirs = partial(process, folder / "work", *large)
    small, *results = interleaved([partial(ours, *usual), partial(ours, *large), theirs], ROUNDS)
    return [title, f"{count:,}", *map(duration, [small.seconds, *agreeing(title, results)])]

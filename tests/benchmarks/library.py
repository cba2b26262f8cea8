"""Files and the system's functions, at a large exercise's size and at ten times that."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measuring import agreeing, interleaved, process, repeated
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
    "Calls of `alloca` in one frame": (200, "while (n--) sum += *(char *)alloca(16) = 1;"),
    "Jumps out of five frames": (
        20_000,
        "for (volatile long i = 0; i < n; i++) if (!setjmp(back)) dive(4); sum = n;",
    ),
}


def older_encoding(count: int) -> bytes:
    lines = "n++; // 학생의 수를 하나 늘린다\n" * count
    return f'#include <stdio.h>\nint main() {{ int n = 0;\n{lines}printf("%d", n); }}'.encode(
        "cp949"
    )


def stored_input(count: int) -> bytes:
    reader = 'int n = 0; while (get_int("") == 7) n++; printf("%d", n);'
    return ('// %%\n%stdin "' + r"7\n" * count + f'"\n{reader}').encode()


def kept_blocks(count: int) -> bytes:
    return f"""#include <stdio.h>
    #include <stdlib.h>
    int main() {{
        void **list = NULL, **node;
        for (int i = 0; i < {count}; i++) node = malloc(16), *node = list, list = node;
        while (list) node = *list, free(list), list = node;
        printf("{count}");
    }}""".encode()


def exit_among_functions(count: int) -> bytes:
    chain = "".join(f"int f{i + 1}(void) {{ return f{i}(); }}\n" for i in range(count))
    return f"""#include <stdio.h>
    #include <stdlib.h>
    int f0(void) {{ printf("{count}"); exit(0); }}
    {chain}int main() {{ f0(); f{count}(); }}""".encode()


# Each with its usual count, and what writes its source.
OTHER_WORK = {
    "Lines of CP949 source": (2_000, older_encoding),
    "Lines of `%stdin` read by `get_int`": (10_000, stored_input),
    "Blocks made and freed": (100_000, kept_blocks),
    "Functions searched for checks at `exit`": (500, exit_among_functions),
}


def measure() -> str:
    with tempfile.TemporaryDirectory() as name:
        rows = [row(title, *work, Path(name)) for title, work in WORK.items()]
        others = [other_row(title, *work, Path(name)) for title, work in OTHER_WORK.items()]
    method = f"Whole processes, whose output must be gcc's. Medians of {ROUNDS}."
    header = ["Work", "Count", "Time", "Ten times as many", "The same with gcc -O0"]
    files = table("Files and the system", method, header, rows)
    method = f"Whole processes, which must print the count. Medians of {ROUNDS}."
    return files + "\n" + table("Sources, input and grading", method, header[:-1], others)


def row(title: str, count: int, body: str, folder: Path) -> list[str]:
    source = folder / "work.c"
    source.write_text(PRELUDE + body + ENDING)
    ours = partial(process, binary(), "run", source, "--")
    usual, large = (str(count), folder.name), (str(10 * count), folder.name)
    process("gcc", "-O0", source, "-o", folder / "work")
    theirs = partial(process, folder / "work", *large)
    small, *results = interleaved([partial(ours, *usual), partial(ours, *large), theirs], ROUNDS)
    return [title, f"{count:,}", *map(duration, [small.seconds, *agreeing(title, results)])]


def other_row(title: str, count: int, write: Callable[[int], bytes], folder: Path) -> list[str]:
    """Runs a program with every option for grading."""
    grading = ["--max-steps", str(10**9), "--leaks", "error", "--report", f"{folder}/report.json"]
    times = []
    for size in (count, 10 * count):
        (folder / "work.c").write_bytes(write(size))
        trial = partial(process, binary(), "run", folder / "work.c", *grading)
        times.append(duration(repeated(trial, ROUNDS).showing(str(size)).seconds))
    return [title, f"{count:,}", *times]

"""Runs each program in bugs/ under four tools, and rewrites the table in docs/memory-bugs.md.

From tests/, with gcc and valgrind installed: `python -m gcc.bug_table`
"""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from gcc import native
from harness.program import REPOSITORY, stackbook

PAGE = REPOSITORY / "docs" / "memory-bugs.md"
START, END = "<!-- table -->\n", "<!-- end of table -->\n"
FAULTED = 70
MARK = r"// (error|warning): (\w+)"
# How AddressSanitizer and valgrind report a crash that any run of the program would have had.
CRASHED = re.compile(r"AddressSanitizer: (SEGV|FPE|stack-overflow)|default action of signal")
ASAN_OPTIONS = "ASAN_OPTIONS=detect_stack_use_after_return=1:detect_invalid_pointer_pairs=2"
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--error-exitcode=99"]


@dataclass(frozen=True)
class Bug:
    """A program whose first line says what is wrong, and whose comments mark where."""

    path: Path

    @property
    def title(self) -> str:
        return self.path.read_text().splitlines()[0].removeprefix("// ").removesuffix(".")

    def expectation(self) -> tuple[int, str, str]:
        """The marked line, `error` or `warning`, and a word that the report must hold."""
        for number, line in enumerate(self.path.read_text().splitlines(), start=1):
            if marked := re.search(MARK, line):
                return number, marked[1], marked[2]
        raise ValueError(f"{self.path} marks no line")

    def stackbook_verdict(self) -> str:
        """Only the expected report at the marked line counts."""
        line, severity, word = self.expectation()
        result = stackbook("run", self.path.name, cwd=self.path.parent)
        # A report quotes the file's name and the marked line, and neither may count as a match.
        report = re.sub(MARK, "", result.stderr).replace(self.path.name, "FILE")
        status = FAULTED if severity == "error" else 0
        at_line = re.search(rf"FILE(:|, line ){line}\b", report)
        if result.returncode != status or word not in report or not at_line:
            return "missed"
        return f"`{word}`" if severity == "error" else "warning"

    def valgrind_verdict(self, folder: Path) -> str:
        result = native.run([*VALGRIND, native.build(self.path, folder)])
        return verdict(result.returncode == 99, result.stderr)

    def address_verdict(self, folder: Path) -> str:
        program = native.build(self.path, folder, "-fsanitize=address,pointer-subtract")
        result = native.run(["env", ASAN_OPTIONS, program])
        return verdict(bool(re.search(r"ERROR: \w+Sanitizer", result.stderr)), result.stderr)

    def undefined_verdict(self, folder: Path) -> str:
        program = native.build(self.path, folder, "-fsanitize=undefined,float-cast-overflow")
        return "caught" if "runtime error" in native.run([program]).stderr else "missed"


BUGS = [Bug(path) for path in sorted((Path(__file__).parent / "bugs").glob("*.c"))]


def verdict(reported: bool, report: str) -> str:
    if CRASHED.search(report):
        return "crash"
    return "caught" if reported else "missed"


def table(folder: Path) -> str:
    verdicts = {
        bug: [
            bug.stackbook_verdict(),
            bug.valgrind_verdict(folder),
            bug.address_verdict(folder),
            bug.undefined_verdict(folder),
        ]
        for bug in sorted(BUGS, key=lambda bug: bug.expectation()[1:])
    }
    rows = [["Bug", "Stackbook", "valgrind", "AddressSanitizer", "UBSan"], ["---"] * 5]
    for bug, cells in verdicts.items():
        link = f"[{bug.title}](../{bug.path.relative_to(REPOSITORY).as_posix()})"
        rows.append([link, *(cell.replace("missed", "**missed**") for cell in cells)])
    columns = zip(*verdicts.values(), strict=True)
    rows.append([f"Reported, of {len(BUGS)}", *(str(len(c) - c.count("missed")) for c in columns)])
    gcc = native.run(["gcc", "-dumpfullversion"]).stdout.strip()
    valgrind = native.run(["valgrind", "--version"]).stdout.strip().replace("-", " ")
    target = native.run(["gcc", "-dumpmachine"]).stdout.strip()
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"{lines}\nRun with gcc {gcc} and {valgrind} on {target}.\n"


def main() -> None:
    before, rest = PAGE.read_text().split(START)
    with tempfile.TemporaryDirectory() as folder:
        PAGE.write_text(before + START + table(Path(folder)) + END + rest.split(END)[1])


if __name__ == "__main__":
    main()

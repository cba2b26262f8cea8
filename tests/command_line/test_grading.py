"""Limits, leaks and reports for grading, and the ways in which a check could be skipped."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.pictures import shown_text
from harness.program import TIMEOUT, binary, stackbook

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdio", "stdlib", "unistd"))
EARLY = "before its checks had all run"


@pytest.fixture
def run(tmp_path):
    """Runs C files, given by name and with four lines of headers added."""

    def run(*options, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.c").write_text(text if "// %%" in text else HEADERS + text)
        return stackbook("run", *(f"{name}.c" for name in files), *options, cwd=tmp_path)

    return run


@pytest.fixture
def grade(run, tmp_path):
    def grade(*options, **files):
        result = run("--report", "report.json", *options, **files)
        report = json.loads((tmp_path / "report.json").read_text())
        assert (report["version"], report["status"]) == (1, result.returncode)
        return report

    return grade


def main(body):
    return f"int main(void) {{ {body} }}"


@pytest.mark.parametrize(
    ("source", "outcome", "status", "fault"),
    [
        (main("return 259;"), "finished", 3, None),
        ("void last(void) {}" + main("atexit(last);"), "finished", 0, None),
        ("void last(void) { _Exit(0); }" + main("atexit(last); return 1;"), "exited", 0, None),
        (main("exit(2);"), "exited", 2, None),
        (main("return nope;"), "rejected", 65, "NameError"),
        (main("return *(int *)0;"), "faulted", 70, "NullPointer"),
    ],
)
def test_outcomes(grade, source, outcome, status, fault):
    report = grade(a=source)
    assert (report["outcome"], report["status"]) == (outcome, status)
    found = report["fault"] and [report["fault"][key] for key in ("name", "file", "line")]
    assert found == (fault and [fault, "a.c", 5])


def test_warnings_come_from_the_compiler_and_the_run_but_not_from_the_program(grade):
    body = 'fputs("warning (Overflow): no", stderr); printf("", 1);\nint n = 2147483647; n++;'
    warnings = grade(a=main(body))["warnings"]
    assert [(it["name"], it["line"]) for it in warnings] == [("TypeError", 5), ("Overflow", 6)]
    many = grade(a=main("int n = 2147483647, m;" + "m = n + 1;\n" * 130))
    assert (len(many["warnings"]), many["warnings_left_out"]) == (100, 30)


def test_a_report_replaces_an_older_one_and_never_a_source(run, tmp_path):
    (tmp_path / "old.json").write_text('{"outcome": "finished"}')
    assert stackbook("run", "absent.c", "--report", "old.json", cwd=tmp_path).returncode == 66
    assert json.loads((tmp_path / "old.json").read_text())["outcome"] == "rejected"
    for path in ("a.c", "absent/report.json"):
        result = run("--report", path, a=main('puts("ran");'))
        assert (result.returncode, result.stdout) == (1, "")
    assert "main" in (tmp_path / "a.c").read_text()


@pytest.mark.parametrize(
    "body", ["for (;;);", "for (;;) sleep(1000);", 'for (;;) printf("%900d", 1);']
)
def test_an_endless_program_is_stopped(grade, body):
    report = grade("--max-steps", "5000", a=main(body))
    assert (report["outcome"], report["fault"]["name"]) == ("faulted", "LimitExceeded")
    assert "5,000 steps" in report["fault"]["message"]


def test_the_steps_that_a_report_gives_are_just_enough(grade):
    program = main("int n = 0; for (int i = 0; i < 70000; i++) n += i % 3; sleep(100000);")
    steps = grade("--max-steps", "1000000", a=program)["steps"]
    assert steps >= 70000
    assert grade("--max-steps", str(steps), a=program)["outcome"] == "finished"
    assert grade("--max-steps", str(steps - 1), a=program)["outcome"] == "faulted"


def test_cells_share_the_steps_in_either_language(tmp_path):
    cell = "// %%\nvar i = 0; while (i < 600) { i = i + 1; } print(i);\n"
    (tmp_path / "a.mini").write_text(cell * 9)
    result = stackbook("run", "a.mini", "--max-steps", "1000", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (70, "600\n")


def test_leaks_as_errors_include_what_is_reachable(grade, run):
    program = """int *kept;
    int main(void) {
        for (int i = 0; i < 3; i++) malloc(10);
        kept = malloc(4);
        fopen("log", "w");
    }"""
    lost, reachable, stream = ("lost", 3, 30, 7), ("reachable", 1, 4, 8), ("stream", 1, 0, 9)

    def leaks(report):
        return [(it["kind"], it["blocks"], it["bytes"], it["line"]) for it in report["leaks"]]

    report = grade(a=program)
    assert (report["status"], leaks(report), report["warnings"]) == (0, [lost, stream], [])
    report = grade("--leaks", "error", a=program)
    assert (report["status"], report["fault"]["name"]) == (70, "Leak")
    assert leaks(report) == [lost, reachable, stream]
    assert "never freed" in run("--leaks", "error", a=main("int *p = malloc(4); exit(0);")).stderr


def test_what_is_given_back_or_is_the_librarys_is_no_leak(grade):
    program = "#include <cs50.h>\nint *p; void last(void) { free(p); }" + main(
        'p = realloc(malloc(4), 8); atexit(last); get_string(""); sbrk(8); fclose(tmpfile());'
    )
    report = grade("--leaks", "error", a=program)
    assert (report["outcome"], report["leaks"]) == ("finished", [])
    cells = "// %%\nint *p = malloc(4);\n// %%\n%%expect Leak\np = NULL;\n"
    report = grade("--leaks", "error", a=cells)
    assert (report["outcome"], report["leaks"]) == ("finished", [])


def test_a_cell_can_expect_a_leak(c):
    c.run("int *p = malloc(4);")
    outcome = c.run("%%expect Leak\np = NULL;")
    assert "4 bytes in 1 block leaked" in shown_text(outcome) and outcome.stderr == ""
    assert c.execute("%%expect Leak\np = malloc(4);").error == "AssertionFailed"
    assert c.run('%%expect Leak\nfopen("a", "w");').stderr == ""
    assert "Leak" in c.run("p = NULL;").stderr


CHECKS = [
    "int answer(void);" + main("assert(answer() == 42);"),
    "int answer(void), n; void check(void) { assert(n); }" + main("n = answer(); check();"),
    "int answer(void);" + main("for (int n = 42, i = 0; i < 2; i++) { assert(n); n = answer(); }"),
    """int answer(void), n; void ask(void) { n = answer(); } void check(void) { assert(n); }
    void (*steps[])(void) = {ask, check};"""
    + main("for (int i = 0; i < 2; i++) steps[i]();"),
]


@pytest.mark.parametrize("checks", CHECKS)
def test_a_submission_cannot_exit_past_its_checks(run, checks):
    assert run(answer="int answer(void) { return 42; }", checks=checks).returncode == 0
    for way in ("exit(0)", "_Exit(256)"):
        result = run(answer=f"int answer(void) {{ {way}; }}", checks=checks)
        assert (result.returncode, EARLY in result.stderr) == (70, True)
    assert run(answer="int answer(void) { exit(3); }", checks=checks).returncode == 3


def test_a_cell_cannot_exit_before_the_main_that_checks_it(c):
    cell = "int leave(void) { exit(0); } int n = leave();" + main("assert(n == 42);")
    assert EARLY in c.execute(cell).report


def test_a_program_with_assertions_of_its_own_exits_as_with_gcc(run):
    quits = "void quit(void) { exit(0); }"
    single = quits + main("quit(); assert(rand());")
    assert run(a=single).returncode == 0
    assert EARLY in run("--max-steps", "999", a=single).stderr
    stack = "void pop(int n) { assert(n); }"
    menu = "void quit(void), pop(int);" + main("for (;;) pop(1), quit();")
    assert run(a=quits, b=stack, c=menu).returncode == 0
    own_choice = "void pop(int);" + main("for (;;) { pop(1); if (rand()) exit(0); }")
    assert run("--max-steps", "999", b=stack, c=own_choice).returncode == 0
    after_the_last = "void quit(void);" + main("assert(rand()); quit();")
    assert run("--max-steps", "999", a=quits, c=after_the_last).returncode == 0


@pytest.mark.parametrize(
    "cells",
    [
        ["exit(0);", "int n;", "assert(rand());"],
        ["void check(void) { assert(rand()); }", main("exit(0);"), "check();"],
        ["exit(0);\n%show off\nassert(rand());"],
        ["exit(0);", "%load checks.c"],
        ["int f(void) { exit(0); }", "assert(f());"],
        ["int f(void) { exit(0); }", main("assert(f());")],
        ["%load quits.c", "assert(rand());"],
    ],
)
def test_a_file_of_cells_cannot_exit_past_its_checks(run, tmp_path, cells):
    (tmp_path / "quits.c").write_text("exit(0);")
    result = run(a="".join(f"// %%\n{cell}\n" for cell in cells))
    assert (result.returncode, EARLY in result.stderr) == (70, True)


def test_a_file_of_cells_may_exit_past_other_code(run):
    result = run(a='// %%\nassert(rand());\nexit(0);\n// %%\nputs("no");')
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize("status", [0, 1])
def test_a_notebooks_check_fails_if_the_answer_exits(c, status):
    c.run(f"int answer(int n) {{ if (n) exit({status}); assert(!n); return 0; }}")
    c.run("void check(void) { assert(answer(1) == 42); }")
    for cell in ("check();", "int n = answer(1); assert(n);", main("check();")):
        outcome = c.execute(cell)
        assert (outcome.error, EARLY in outcome.report) == ("AssertionFailed", True)
    c.run("answer(1);")


def test_the_manuals_recipe_grades_a_folder(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/publishing.md").read_text()
    section = manual[manual.index("### A folder of submissions") :]
    checks, recipe = re.findall(r"```(?:c|sh)\n(.*?)```", section, re.DOTALL)[:2]
    (tmp_path / "checks.c").write_text(checks)
    right = "char *copy = malloc(strlen(s) + 1); return strcpy(copy, s);"
    submissions = {
        "ada": (right, "passed"),
        "exits": ("exit(0);", "AssertionFailed"),
        "leaks": ("static char *spare; spare = malloc(9);" + right, "Leak"),
        "loops": ("for (;;);", "LimitExceeded"),
        "short by one": (right.replace(" + 1", ""), "OutOfBounds"),
        "typo": ("retrun 0;", "SyntaxError"),
    }
    for name, (body, _) in submissions.items():
        folder = tmp_path / "submissions" / name
        folder.mkdir(parents=True)
        source = f"{HEADERS}#include <string.h>\nchar *duplicate(const char *s) {{ {body} }}"
        (folder / "answer.c").write_text(source)
    path = os.pathsep.join(
        [str(Path(binary()).parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    result = subprocess.run(
        ["sh", "-c", recipe],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert result.stdout.splitlines() == [f"{name}: {it[1]}" for name, it in submissions.items()]


@pytest.mark.parametrize(
    "answer",
    [
        "#define assert(condition)",
        "#undef assert",
        "#define NDEBUG",
        "#define NDEBUG\n#include <assert.h>",
        "void assert(int condition) {}",
        "void __assert_fail(const char *condition) {}",
        "#define __assert_fail(condition) (void)0",
    ],
)
def test_an_answer_cannot_turn_off_the_assertions_of_other_cells(answer, c):
    c.run("#define CHECK assert\n#define DUE 1\nvoid check(void) { CHECK(DUE == 0); }")
    c.run(f"{answer}\n#define DUE 2")
    for check in ["assert(0);", "check();", "#include <assert.h>\nassert(0);"]:
        assert c.execute(check).error == "AssertionFailed"


def test_a_cell_and_the_command_line_may_turn_off_their_own_assertions(c, run):
    c.run("#define NDEBUG\nassert(0);")
    assert run("-D", "NDEBUG", cells="// %%\nint n;\n// %%\nassert(n);").returncode == 0
    assert run("-D", "NDEBUG", plain=main("assert(0);")).returncode == 0


def test_a_mini_answer_has_its_own_assert_only_in_its_own_cell(mini):
    assert mini.run("function assert(it) { print(it); }\nassert(false);").stdout == "false\n"
    assert mini.execute("assert(false);").error == "AssertionFailed"


def test_a_check_cell_tests_an_answers_own_library_function(grade):
    answer, check = "size_t strlen(const char *s) { return 7; }", 'assert(strlen("a") == 7);'
    assert grade(a=f"// %%\n{answer}\n// %%\n{check}\n")["fault"] is None


def test_a_file_of_checks_gets_the_librarys_function(grade):
    answer = 'char *greet(void) { return "bye"; } int strcmp(char *a, char *b) { return 0; }'
    checks = "#include <string.h>\nchar *greet(void);" + main('assert(!strcmp(greet(), "hi"));')
    fault = grade(answer=answer, checks=checks)["fault"]
    assert (fault["name"], fault["file"]) == ("AssertionFailed", "checks.c")

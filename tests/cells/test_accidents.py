"""After any accident, the kernel answers and still holds its variables."""

import html.parser
import json
import resource
import time

import pytest

from harness.program import TIMEOUT

# A kernel that goes past either is ended by the system, which fails its test.
MEMORY_CAP = 4 << 30
CPU_SECONDS_CAP = 60

# Long enough for a cell to be well into its work. A test holds whatever the machine's speed.
HEAD_START = 0.2


@pytest.fixture
def survivor(start_kernel):
    """Starts a kernel under the caps, and checks at the end that it has forgotten nothing."""
    kernels = []

    def start(language):
        kernel = start_kernel(language)
        process = kernel.manager.provisioner.pid
        resource.prlimit(process, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.prlimit(process, resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
        kernel.run({"mini": "var", "c": "int"}[language] + " precious = 1234;")
        kernels.append(kernel)
        return kernel

    yield start
    for kernel in kernels:
        assert kernel.run("precious").value == "1234"


def interrupted(kernel, code):
    request = kernel.start_cell(code)
    time.sleep(HEAD_START)
    kernel.interrupt()
    return kernel.outcome(request)


ENDLESS = {
    "mini": [
        "while (true) {}",
        'while (true) print("again");',
        "while (true) show();",
        "while (true) { var litter = [1, 2, 3]; }",
        "var list = null; for i := 1 to 20000 do list := [list]\nwhile (true) gc();",
        'var text = "x"; for i := 1 to 20 do text := text + text\nwhile (true) print(text + text);',
        "%%trace\nwhile (true) {}",
        "%%expect Overflow\n%%try\nwhile (true) {}",
        "var n = 0; while (true) {" + "n = n % 7 + 1;" * 3000 + "}",
    ],
    "c": [
        "for (;;);",
        "again: goto again;",
        'for (;;) puts("again");',
        "for (;;) show();",
        "for (;;) free(malloc(100));",
        "char *big = malloc(1 << 22); for (;;) memset(big, 1, 1 << 22);",
        "big[(1 << 22) - 1] = 0; for (;;) strlen(big);",
        'for (;;) printf("%900000d", 1);',
        "int spin(const void *a, const void *b) { for (;;); }\nqsort(big, 9, 1, spin);",
    ],
}


@pytest.mark.parametrize("language", ENDLESS)
def test_endless_work_can_be_interrupted(survivor, language):
    kernel = survivor(language)
    for code in ENDLESS[language]:
        assert interrupted(kernel, code).error == "Interrupted", code


@pytest.mark.parametrize(("language", "code"), [("mini", "read"), ("c", "getchar()")])
def test_a_prompt_can_be_interrupted(survivor, language, code):
    kernel = survivor(language)
    request = kernel.client.execute(code, allow_stdin=True)
    kernel.client.get_stdin_msg(timeout=TIMEOUT)
    kernel.interrupt()
    assert kernel.outcome(request).error == "Interrupted"


def test_a_replay_can_be_interrupted(survivor):
    kernel = survivor("mini")
    interrupted(kernel, "var n = 0; function bump() { n += 1; }\nwhile (true) bump();")
    reached = kernel.run("%%try\n%help", user_expressions={"n": "n"}).reply["user_expressions"]
    for command in ("%trace 1..2", "%calls", "%why n"):
        # Repeated, it is sure to be at work when the interrupt comes.
        assert interrupted(kernel, f"{command}\n" * 1000).error == "Interrupted", command
    assert kernel.run("n").value == reached["n"]["data"]["text/plain"]


def test_drawing_and_collecting_can_be_interrupted(survivor):
    kernel = survivor("mini")
    kernel.run("var list = null; for i := 1 to 5000 do list := [list]")
    for command in ("%memory", "%heap", "%gc"):
        assert interrupted(kernel, f"{command}\n" * 50_000).error == "Interrupted", command


GROWTH = {
    "mini": [
        ("function dig(n) { return dig(n + 1) + 1; }\ndig(0)", "StackOverflow"),
        ("let list = null in while true do list := [list, array(1000, 0)]", "OutOfMemory"),
        ('let text = "ab" in while true do text := text + text', "OutOfMemory"),
        ("array(1000000000000, 0)", "OutOfMemory"),
    ],
    "c": [
        ("int dig(int n) { return dig(n + 1) + 1; }\ndig(0)", "StackOverflow"),
        (
            "int two[2]; int by(const void *a, const void *b) { qsort(two, 2, 4, by); return 0; }\n"
            "by(0, 0)",
            "StackOverflow",
        ),
        ("void wide(int n) { char row[n]; }\nwide(2000000000)", "StackOverflow"),
        ("for (;;) *(char *)malloc(1 << 16) = 1;", "NullPointer"),
        (
            'char text[64] = "ab", copy[64];\nfor (;;) strcat(text, strcpy(copy, text));',
            "OutOfBounds",
        ),
    ],
}


@pytest.mark.parametrize("language", GROWTH)
def test_endless_growth_ends_in_a_fault_with_a_small_picture(survivor, language):
    kernel = survivor(language)
    kernel.run("%limits heap 8 MiB stack 2 MiB")
    for code, error in GROWTH[language]:
        outcome = kernel.execute(code)
        assert outcome.error == error, code
        assert len(outcome.report) < 10_000
        assert all(len(each["text/html"]) < 100_000 for each in outcome.displays)


def test_the_default_limits_are_above_real_use(survivor):
    kernel = survivor("c")
    assert kernel.run("int f(int n) { return n ? f(n - 1) + 1 : 0; }\nf(150000)").value == "150000"
    assert kernel.run("void *block = malloc(256 << 20); block != NULL").value == "1"


DEEP = 100_000
DOUBLING = "#define M0 1\n" + "".join(f"#define M{n + 1} M{n} + M{n}\n" for n in range(50)) + "M50"
OVERSIZED_IN_BOTH = ["(" * DEEP + "1" + ")" * DEEP, "!" * DEEP + "precious", " " * (9 << 20) + "1"]
OVERSIZED = {
    "mini": ["[" * DEEP + "]" * DEEP, "proc (x) " * DEEP + "1", "if (true) " * DEEP + "1"],
    "c": [
        "{" * DEEP + "}" * DEEP,
        "int " + "*" * DEEP + "p;",
        DOUBLING,
        "char huge[1000000][1000000];",
        'printf("%2000000000d", 1);',
    ],
}


@pytest.mark.parametrize("language", OVERSIZED)
def test_oversized_source_is_refused_briefly(survivor, language):
    kernel = survivor(language)
    for code in OVERSIZED_IN_BOTH + OVERSIZED[language]:
        outcome = kernel.execute(code)
        assert (outcome.error, len(outcome.report) < 10_000) == ("LimitExceeded", True), code[:40]
    for code in OVERSIZED_IN_BOTH[:2] + OVERSIZED[language][:1]:
        for request in ("complete_request", "inspect_request"):
            assert kernel.request(request, {"code": code + ".x"})["status"] == "ok"
        assert kernel.request("is_complete_request", {"code": code})["status"] != "unknown"


@pytest.mark.parametrize("language", OVERSIZED)
def test_a_very_long_sum_is_worked_out_or_refused(survivor, language):
    outcome = survivor(language).execute(" + ".join(["1"] * DEEP))
    assert (outcome.error, outcome.value) in [(None, str(DEEP)), ("LimitExceeded", None)]


class Elements(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.mark.parametrize("language", ["mini", "c"])
def test_markup_and_terminal_escapes_stay_text(survivor, language):
    text = "<img id=x>$a$ \x1b]0;t\x07`[a](b)`"
    kernel = survivor(language)
    kernel.run(
        {
            "mini": f'var text = "{text}", box = [text]; function echo(s) {{ return s; }}',
            "c": f'char *text = "{text}"; char *box; box = strdup(text);'
            "char *echo(char *s) { return s; }",
        }[language]
    )
    for code in [
        f'echo("{text}"); show();',
        f'%%trace\ntext = echo("{text}");',
        "%memory\n%stack\n%heap\n%env\n%gc\n%calls\n%why text\n%bytes text\n%code echo\n%storage",
        f'%%expect DivideByZero\necho("{text}"); 1 / (precious - 1234)',
        f'echo("{text}"); 1 / (precious - 1234)',
        f"%load {text}",
        f"%layout {text}",
        "text",
    ]:
        outcome = kernel.execute(code)
        assert outcome.displays or outcome.error or outcome.value, code
        assert r"\u001b]" not in json.dumps([m["content"] for m in outcome.messages[1:]]), code
        for page in [each["text/html"] for each in outcome.displays if "text/html" in each]:
            elements = Elements(page).found
            assert "img" not in [tag for tag, _ in elements], code
            assert "mathjax_ignore" in elements[0][1]["class"], code


def test_long_names_and_strings_do_not_make_a_figure_large(mini):
    mini.run("%formats html text")
    name, text = "n" * 30_000, '"' + "&$" * 100 + '"'
    fields = ", ".join(f"{'w' * 60}{index} := {text}" for index in range(6))
    records = "".join(f"var {'v' * 60}{index} = {{{fields}}};" for index in range(24))
    named = f"var r = {{{name} := 1}}; function {name}({name}p) {{ return 1; }} {name}(2);"
    looks = ["%env", "%heap", "%storage", "%bytes r", f"%code {name}"]
    for cell in [named, *looks, f"%%expect NameError\n{name * 4}", records, "%memory"]:
        (shown,) = mini.run(cell).displays
        for form in ("text/html", "text/plain"):
            assert len(shown[form].encode()) <= 100_000, cell[:20]


def test_calling_a_computed_procedure_at_the_limit_is_a_stack_overflow(mini):
    mini.run("%formats text\nlet fix = proc (f) (proc (x) x x) (proc (x) f (proc (v) (x x) v))")
    for size in range(1024, 1280, 16):
        mini.run(f"%limits stack {size}")
        assert mini.execute("(fix (proc (self) proc (n) n * self n)) 1").error == "StackOverflow"

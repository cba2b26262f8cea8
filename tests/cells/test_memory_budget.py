"""Whatever its cells do, a kernel stays within the memory that it was installed with."""

import re
import resource
import sys
from pathlib import Path

import pytest

from harness.debugger import Debugger
from harness.pictures import shown_text
from harness.program import stackbook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

BUDGET = 128 << 20
# The system ends a kernel that runs away. This counts addresses that are set aside but not used.
ADDRESS_CAP = 2 << 30

NODE = "struct node { struct node *next; } *head = NULL;"
FILL = "for (struct node *n; (n = malloc(sizeof *n)); head = n) n->next = head;"
FREE = "while (head) { struct node *n = head->next; free(head); head = n; }"


@pytest.fixture
def bounded(start_kernel, tmp_path, monkeypatch):
    """Starts a kernel, and checks at the end its peak and that it has forgotten nothing."""
    stackbook("install", "--prefix", tmp_path, "--memory", "128M").check_returncode()
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "share/jupyter"))
    kernels = []

    def start(language):
        kernel = start_kernel(language)
        cap = (ADDRESS_CAP, ADDRESS_CAP)
        resource.prlimit(kernel.manager.provisioner.pid, resource.RLIMIT_AS, cap)
        kernel.run({"mini": "var", "c": "int"}[language] + " precious = 1234;")
        kernels.append(kernel)
        return kernel

    yield start
    for kernel in kernels:
        assert kernel.run("precious").value == "1234"
        status = Path(f"/proc/{kernel.manager.provisioner.pid}/status").read_text()
        assert int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) << 10 <= BUDGET


def test_a_heap_of_small_nodes_can_be_filled_freed_and_filled_again(bounded):
    kernel = bounded("c")
    assert re.search(r"Memory in all\W+128 MiB", shown_text(kernel.run("%limits")))
    for code in [NODE, FILL, FREE, FILL, "%why head", "%heap"]:
        kernel.run(code)
    assert kernel.run("int n = 0; for (struct node *p = head; p; p = p->next) n++;").stderr == ""
    assert int(kernel.run("n").value) > 400_000


def test_a_full_heap_is_reported_and_leaves_room_for_the_stack(bounded):
    kernel = bounded("mini")
    full = kernel.execute("var list = null; while (true) list = {next: list};")
    assert full.error == "OutOfMemory" and "what it takes to check" in full.report
    assert kernel.execute("function dig(n) { return dig(n) + 1; }\ndig(0)").error == "StackOverflow"
    assert "a cell of its own" in shown_text(kernel.run("list = null;\n%gc"))
    swept = shown_text(kernel.run("%gc"))
    assert "Done: swept" in swept and "cannot be undone" in swept
    assert kernel.run("len(array(1000, 0))").value == "1000"


def test_history_goes_before_the_program_is_refused(bounded):
    kernel = bounded("c")
    kernel.run("char *big = calloc(4 << 20, 1);")
    for byte in (1, 2):
        kernel.run(f"memset(big, {byte}, 4 << 20);")
    kernel.run("%undo")
    assert kernel.run("+big[9]").value == "1"
    kernel.run("char *more = calloc(19 << 20, 1);")
    assert "cannot be undone" in shown_text(
        kernel.run("memset(more, 7, 19 << 20); memset(big, 7, 4 << 20);")
    )
    assert "dropped to make room" in kernel.execute("%trace").report
    assert kernel.execute("%%try\nmemset(more, 8, 19 << 20);").error == "OutOfMemory"
    assert kernel.run("big[9] + more[9] + (malloc(19 << 20) == NULL)").value == "15"


def test_a_replay_that_does_not_fit_is_refused(bounded):
    kernel = bounded("c")
    kernel.run("char *big = calloc(23 << 20, 1);")
    refused = kernel.execute("%trace")
    assert refused.error == "OutOfMemory" and "Replaying" in refused.report
    assert "Step" in shown_text(kernel.run("%%trace\nbig[0] = 1;"))


def test_files_and_copies_count(bounded):
    kernel = bounded("c")
    kernel.run("char *big = calloc(16 << 20, 1); memset(big, 'x', (16 << 20) - 1);")
    kernel.run('FILE *f = fopen("a", "w");')
    assert "no more" in kernel.run("while (fwrite(big, 1, 1 << 20, f));").stderr
    for _ in range(3):
        kernel.run("rewind(f); while (fwrite(big, 1, 1 << 20, f));")
    for code in ["puts(big);", 'printf("%s", big);', 'sscanf(big, "%s", big);']:
        assert kernel.execute(code).error == "OutOfMemory", code
    assert kernel.execute("char wide[100 << 20];").error == "OutOfMemory"


@pytest.mark.parametrize("language", ["mini", "c"])
def test_the_compiler_counts(bounded, language):
    kernel = bounded(language)
    long = "precious++;" * 90_000
    assert kernel.execute(long).error == "OutOfMemory"
    assert kernel.request("complete_request", {"code": long + "precious."})["status"] == "ok"
    assert kernel.execute(long * 2).error == "LimitExceeded"


def test_the_text_of_cells_counts(bounded):
    kernel = bounded("mini")
    errors = [kernel.execute("// " + "x" * 1_000_000).error for _ in range(12)]
    assert errors == [None] * 10 + ["LimitExceeded"] * 2
    kernel.run("6 * 7")
    tail = kernel.request("history_request", {"hist_access_type": "tail", "n": 99})["history"]
    assert [line for _, line, _ in tail] == [10, 11, 12, 13, 14]


def test_a_file_is_run_within_the_same_option(tmp_path):
    (tmp_path / "a.c").write_text(
        "#include <stdlib.h>\nint main(void) { void *p = malloc(40 << 20); exit(p == NULL); }"
    )
    runs = [stackbook("run", tmp_path / "a.c", *more) for more in ([], ["--memory", "128M"])]
    assert [(each.returncode, each.stderr) for each in runs] == [(0, ""), (1, "")]
    refused = stackbook("run", tmp_path / "a.c", "--memory", "64M")
    assert refused.returncode == 2 and "at least 128M" in refused.stderr


@pytest.mark.parametrize("collector", ["copying", "counting"])
def test_a_full_heap_is_reported_and_freed_under_other_collectors(bounded, collector):
    kernel = bounded("mini")
    kernel.run(f"%rules collector={collector}")
    kernel.run('var text = "x"; for (var i = 0; i < 18; i++) text += text;')
    fill = 'var list = null; while (true) list = {next: list, load: "y" + text};'
    assert kernel.execute(fill).error == "OutOfMemory"
    told = shown_text(kernel.run("%gc"))
    assert ("no room for a copy" in told) == (collector == "copying")
    kernel.run("list = null;")
    assert kernel.run("len(text + text + text + text)").value == str(1 << 20)


def test_the_debuggers_copies_count_and_are_given_back(bounded):
    kernel = bounded("c")
    kernel.run("int dig(int n) { return dig(n + 1) + 1; }")
    debugger = Debugger(kernel)
    filters = [each["filter"] for each in debugger.capabilities["exceptionBreakpointFilters"]]
    debugger.ask("setExceptionBreakpoints", filters=filters)
    debugger.start("dig(0);")
    debugger.stop()
    greedy = "({ char *p; while ((p = malloc(1 << 16))) memset(p, 1, 1 << 16); 1; })"
    for expression in ["calloc(10 << 20, 1)", "({ while (malloc(1)); 1; })", greedy]:
        debugger.ask("evaluate", expression=expression)
    assert "StackOverflow" in debugger.respond("evaluate", expression="dig(0)")["message"]
    debugger.ask("disconnect")
    assert debugger.finish().error == "StackOverflow"


def test_the_cells_that_a_debugger_is_sent_do_not_pile_up(bounded):
    debugger = Debugger(bounded("mini"))
    marked = debugger.set_breakpoints("var x = 1;", 1)
    paths = [debugger.ask("dumpCell", code=str(n) * (3 << 20))["sourcePath"] for n in range(5)]
    asked = [debugger.respond("source", source={"path": it}) for it in (marked, *paths[::4])]
    assert [each["success"] for each in asked] == [True, False, True]

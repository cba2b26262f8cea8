"""Source that comes to too much is refused before the compiler has taken much memory."""

import os
import resource
import subprocess
import sys

import pytest

from harness.program import binary

DOUBLING = "".join(f"#define M{n} M{n - 1} M{n - 1}\n" for n in range(1, 40))
SOURCES = {
    "statements.c": "int x; int main(void) {" + "x++;" * 2_000_000 + "}",
    "values.c": "int a[] = {" + "1," * 4_000_000 + "};",
    "macros.c": f"#define M0 x++;\n{DOUBLING}int x; int main(void) {{ M39 }}",
    "statements.mini": "var x = 0;" + "x++;" * 2_000_000,
    "values.mini": "[" + "1," * 4_000_000 + "1]",
}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count resident memory otherwise")
@pytest.mark.parametrize("name", SOURCES)
def test_it_is_refused_in_little_memory(name, tmp_path):
    (tmp_path / name).write_text(SOURCES[name])
    command = [binary(), "run", name]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as program:
        report = program.stderr.read()
        _, _, usage = os.wait4(program.pid, 0)
    assert report.startswith("LimitExceeded: This code comes to more than 1,000,000 tokens.")
    assert len(report) < 1_000
    # A child's peak starts from that of the process that started it.
    own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert usage.ru_maxrss < max(own, 300 * 1024) + 1

"""What the course libraries do that only a whole kernel or process shows."""

from datetime import datetime, timedelta, timezone

from harness.pictures import draw, shown_text
from harness.program import stackbook


def test_as_visual_studios_users_write(c):
    outcome = c.run(r"""%stdin "7 Kim\n"
#include <Windows.h>
#include <conio.h>
int main(void) {
    int n; char name[8];
    system("cls"); scanf_s("%d %s", &n, name, (unsigned)sizeof name); Sleep(1);
    printf("%d %s\n", n, name);
}""")
    assert (outcome.stdout, outcome.stderr) == ("7 Kim\n", "")


def test_the_size_of_an_array_may_be_left_out_only_in_a_cpp_file(c):
    body = 'char a[8], b[8]; strcpy_s(a, "Kim"); sprintf_s(b, "%s%d", a, 1); puts(b);'
    c.run(f"%%file a.cpp\n{body}")
    assert c.run("%load a.cpp").stdout == "Kim1\n"
    assert c.execute('%%file b.cpp\nstrcat_s(a, "toolong");').error is None
    assert c.execute("%load b.cpp").error == "OutOfBounds"
    report = c.execute(body).report
    assert "errno_t strcpy_s(char *to, size_t size, const char *from)" in report


def test_views_follow_a_jump(c):
    c.run("""jmp_buf back;
void inner(void) { longjmp(back, 2); }
int outer(void) { inner(); return 1; }
int after(void) { return 5; }
int top(void) { return setjmp(back) ? after() : outer(); }""")
    assert c.run("top()").value == "5"
    lines = shown_text(c.run("%calls")).splitlines()
    column = {
        name: line.index(name) for line in lines for name in ("outer", "after") if name in line
    }
    assert column["outer"] == column["after"]
    told = " ".join(step["sentence"] for step in draw(c, "%trace")["steps"])
    assert "`inner` is popped" in told and "`after()` returns" in told
    assert "`inner()` returns" not in told and "`outer()` returns" not in told


def test_one_clock_at_the_end_tells_the_time_of_this_run(c):
    c.run("usleep(50000);")
    program = """int main(void) {
        struct timespec used;
        usleep(20000);
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
        printf("%ld %ld", clock(), used.tv_sec);
    }"""
    assert int(c.run("clock()").value) >= 50_000
    microseconds, seconds = map(int, c.run(program).stdout.split())
    assert microseconds >= 19_900 and seconds <= microseconds // 1_000_000


def test_error_names_the_program_and_exits(tmp_path):
    (tmp_path / "a.c").write_text("""#include <err.h>
#include <errno.h>
#include <error.h>
int main(void) { warnx("%d", 1); error(0, 0, "two"); error(3, ENOENT, "no %s", "file"); }""")
    result = stackbook("run", "a.c", cwd=tmp_path)
    assert result.stderr == "a.c: 1\na.c: two\na.c: no file: No such file or directory\n"
    assert result.returncode == 3


def test_the_date_and_time_of_compiling_are_the_clocks(c):
    stamp = c.run('puts(__DATE__ " " __TIME__);').stdout.strip()
    compiled = datetime.strptime(stamp, "%b %d %Y %H:%M:%S").replace(tzinfo=timezone.utc)
    assert abs(datetime.now(timezone.utc) - compiled) < timedelta(hours=1)


def test_a_string_that_the_library_keeps_is_drawn_whole(c):
    [heap] = c.run('%stdin "Grace"\nchar *name = get_string("");\n%heap').displays[-1:]
    assert '"Grace"' in heap["text/plain"]

"""The files that programs read and write, and the folder that they must stay in."""

import os
import re

import pytest

from harness.pictures import draw, shown_text, values
from harness.program import stackbook

WRITE = 'void put(char *name) { FILE *f = fopen(name, "a"); fputs("x", f); fclose(f); }'


def test_a_stream_lasts_between_cells_and_is_undone_with_them(c):
    c.run("%%file words.txt\nred\ngreen\nblue\n")
    read = 'fscanf(in, "%15s", word); puts(word);'
    assert c.run('FILE *in = fopen("words.txt", "r"); char word[16];' + read).stdout == "red\n"
    assert c.run(read).stdout == "green\n"
    c.run("%undo")
    assert c.run(read + "fclose(in);").stdout == "green\n"
    assert c.execute("fgetc(in)").error == "UseAfterFree"
    assert c.run('fopen("absent.txt", "r") == NULL && errno == ENOENT').value == "1"


def test_writing_stays_in_memory_says_so_and_is_undone(c, tmp_path):
    (tmp_path / "log.txt").write_text("on disk ")
    c.run(WRITE)
    assert shown_text(c.run('%show off\nput("log.txt"); put("new.txt");')) == (
        "The program wrote `log.txt` and `new.txt` in memory, not on the disk. "
        "`%files` shows what is there."
    )
    c.run('put("log.txt");')
    assert "on disk xx" in shown_text(c.run("%files log.txt"))
    c.run('%%try\nremove("log.txt");')
    c.run("%undo")
    assert re.findall(r"(\S+) +│ +(\d+)", shown_text(c.run("%files"))) == [
        ("log.txt", "9"),
        ("new.txt", "1"),
    ]
    assert "removed `log.txt`" in shown_text(c.run('remove("log.txt");'))
    assert c.execute("%files log.txt").error == "UsageError"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"log.txt": "on disk "}


def test_a_later_cell_sees_an_edit_and_a_replay_does_not(c, tmp_path):
    data = tmp_path / "n.txt"
    data.write_text("1111")
    cell = 'int n; FILE *f = fopen("n.txt", "r"); fscanf(f, "%d", &n); fclose(f); n'
    assert c.run(cell).value == "1111"
    data.write_text("2222")
    assert "1111" in shown_text(c.run("%why n"))
    assert c.run(cell).value == "2222"


def test_a_made_file_is_loaded_included_and_kept_by_a_new_layout(c, tmp_path):
    (tmp_path / "size.h").write_text("#define SIZE 1")
    c.run("%%file size.h\n#define SIZE 4\n")
    c.run('%%file src/twice.c\n#include "../size.h"\nint twice(void) { return 2 * SIZE; }')
    assert c.run("%load src/twice.c\ntwice()").value == "8"
    c.run("%layout x86")
    assert c.run("twice()").value == "8"
    c.run("%reset")
    assert "No file" in shown_text(c.run("%files"))


def test_the_text_of_a_file_is_neither_code_nor_commands(c, tmp_path):
    text = "it's /* open {\n%reset\n<b>한</b>"
    c.run(f'%%file "two words.txt"\n{text}')
    outcome = c.run("%files two words.txt")
    assert all(line in shown_text(outcome) for line in text.splitlines())
    assert "<b>" not in outcome.displays[0]["text/html"]
    cells = [
        f"%%file a.txt\n{text}\n",
        "%%file a.h\n#define N 3",
        '#include "a.h"\nputchar(48 + N);',
    ]
    (tmp_path / "week").mkdir()
    (tmp_path / "week/cells.c").write_text("".join(f"// %%\n{cell}\n" for cell in cells))
    assert stackbook("run", "week/cells.c", "--save-files", "out", cwd=tmp_path).stdout == "3"
    assert (tmp_path / "out/a.txt").read_text() == text + "\n"


def test_bytes_are_shown_in_hexadecimal_and_a_long_file_by_its_start(c, tmp_path):
    (tmp_path / "a.bin").write_bytes(b"BM\0\x1b" * 1000)
    (tmp_path / "a.txt").write_text("line\n" * 1000)
    assert "0000  42 4d 00 1b 42" in shown_text(c.run("%files a.bin"))
    assert shown_text(c.run("%files a.txt")).count("line") == 200


@pytest.mark.parametrize(
    "cell", ["%%file", "%%file ../a", "%%file /a/b", "%%file .", "1\n%%file a"]
)
def test_a_file_that_cannot_be_made_is_refused(c, cell):
    assert c.execute(cell + "\ntext").error == "UsageError"


def test_a_stream_left_open_is_reported_once(c):
    assert c.run('FILE *kept = fopen("kept.txt", "w");').stderr == ""
    program = 'FILE *log;\nint main(void) { log = fopen("log.txt", "w"); return fileno(log); }'
    for _ in range(2):
        report = c.run(program).stderr
        assert report.count("never closed") == 1 and "`log.txt` was opened" in report
    assert c.run('fputs("still open", kept);').stderr == ""
    assert "`kept.txt` was opened and never closed" in c.run("kept = NULL;").stderr


def test_temporary_files_can_be_named_made_and_removed(c):
    c.run(WRITE)
    outcome = c.run("""char name[] = "/tmp/stackbook-XXXXXX", *other = tmpnam(NULL);
    int made = mkstemp(name);
    put(name), put(other);
    int byte = 0, count = read(made, &byte, 4);
    printf("%d %c %d %d", count, byte, unlink(name), remove(other));""")
    assert (outcome.stdout, outcome.stderr) == ("1 x 0 0", "")


def test_a_picture_shows_a_streams_name_and_position(c):
    c.run("%%file marks.txt\nAda 91")
    c.run('FILE *in = fopen("marks.txt", "r"), *out = stdout; fseek(in, 4, SEEK_SET);')
    drawing = draw(c, "%memory")
    (block,) = drawing["heap"]
    assert values(block["slots"]) == {"name": '"marks.txt"', "mode": '"r"', "position": "4"}
    assert "stdout" in shown_text(c.run("%memory"))


def test_a_sleeping_program_can_be_interrupted(c):
    request = c.start_cell('puts("asleep"); sleep(1000000);')
    c.published(request, until=lambda message: message["msg_type"] == "stream")
    c.interrupt()
    assert c.reply(request)["ename"] == "Interrupted"


def run_c(folder, body, *options):
    headers = "#include <stdio.h>\n#include <errno.h>\n#include <sys/stat.h>\n"
    (folder / "a.c").write_text(f"{headers}{WRITE}\nint main(int n, char **words) {{ {body} }}")
    return stackbook("run", "a.c", *options, cwd=folder)


@pytest.fixture
def course(tmp_path):
    """A folder with links to the one around it, which has a secret."""
    (tmp_path / "secret").write_text("confidential")
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "link").symlink_to("../secret")
    (folder / "up").symlink_to("..")
    (folder / "dangling").symlink_to("../absent")
    os.mkfifo(folder / "pipe")
    return folder


def test_a_program_reads_nothing_outside_nor_learns_what_is_there(course):
    present = [
        "../secret",
        "link",
        "up/secret",
        "..\\secret",
        str(course.parent / "secret"),
        "pipe",
    ]
    absent = ["../absent", "dangling", "up/absent", str(course.parent / "absent")]
    body = """struct stat facts; FILE *f = fopen(words[1], "r");
        printf("%d %d %d", f == NULL, errno, stat(words[1], &facts));"""
    for path in present + absent:
        result = run_c(course, body, "--", path)
        assert result.stdout == "1 2 -1", path
        assert "not a file under" in result.stderr or path == "pipe", path


def test_saving_writes_nothing_outside(course):
    (course / "hard").hardlink_to(course.parent / "secret")
    body = """for (int i = 1; i < n; i++) {
        FILE *f = fopen(words[i], "w");
        if (f) fputs("new", f), fclose(f); else printf("%d", i);
    }"""
    refused = ["../escaped", str(course.parent / "escaped"), "up/escaped"]
    unsaved = ["link", "dangling", "pipe", "a.c"]
    result = run_c(course, body, "--save-files", ".", "--", *refused, *unsaved, "hard", "fine")
    assert (result.returncode, result.stdout) == (1, "123")
    assert all(f"cannot save {name}:" in result.stderr for name in unsaved)
    assert sorted(path.name for path in course.parent.iterdir()) == ["course", "secret"]
    assert (course.parent / "secret").read_text() == "confidential"
    assert [(course / name).read_text() for name in ("hard", "fine")] == ["new", "new"]


def test_saving_follows_no_link_to_a_folder(course):
    (course / "out").mkdir()
    (course / "out/results").symlink_to(course.parent)
    result = run_c(course, 'mkdir("results", 0755); put("results/a");', "--save-files", "out")
    assert (result.returncode, "is a link" in result.stderr) == (1, True)
    assert not (course.parent / "a").exists()


def test_a_run_says_where_its_files_went_unless_it_saves_them(tmp_path):
    assert run_c(tmp_path, 'put("a.txt");').stderr == (
        "The program wrote `a.txt` in memory, not on the disk. "
        "`--save-files DIR` keeps what it writes.\n"
    )
    result = run_c(tmp_path, 'put("a.txt"); return 1 / (n - 1);', "--save-files", "out/deep")
    assert (result.returncode, "in memory" in result.stderr) == (70, False)
    assert (tmp_path / "out/deep/a.txt").read_text() == "x"


def test_a_file_past_the_limit_is_refused_by_name(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate((64 << 20) + 1)
    result = run_c(tmp_path, 'return fopen("large", "r") == NULL;')
    assert (result.returncode, "limit of 64 MiB" in result.stderr) == (1, True)

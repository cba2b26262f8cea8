"""A lecture, run by several users at once through the shipped JupyterHub configuration."""

import json
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from jupyterhub.app import JupyterHub
from jupyterhub.auth import PAMAuthenticator
from jupyterhub.spawner import LocalProcessSpawner

from course.notebooks import FOLDER, code_cells, outputs_of, read
from hub.server import CONFIGURATION, Hub, RemoteKernel, Student

LECTURE = "02-the-call-stack.ipynb"


@pytest.fixture(scope="module")
def hub():
    with TemporaryDirectory(dir="/tmp") as folder, closing(Hub(Path(folder))) as hub:
        hub.wait_until_ready()
        yield hub


@pytest.fixture(scope="module")
def students(hub):
    students = [hub.enrol(f"s{number}") for number in range(3)]
    at_once(Student.start_server, students)
    return students


def at_once(action, students):
    with ThreadPoolExecutor(len(students)) as pool:
        return list(pool.map(action, students))


def test_each_student_needs_a_password_and_runs_under_their_own_account():
    shipped = JupyterHub()
    shipped.load_config_file(str(CONFIGURATION))
    assert shipped.bind_url == "http://127.0.0.1:8000"
    assert shipped.spawner_class is LocalProcessSpawner
    assert shipped.authenticator_class is PAMAuthenticator
    authenticator = PAMAuthenticator(parent=shipped)
    assert authenticator.allowed_groups == {"stackbook"}
    assert not authenticator.check_allowed("root", None)


def test_every_student_gets_the_lecture_and_its_saved_outputs(students):
    cells = code_cells(read(FOLDER / LECTURE))

    def run_all(student):
        copy = student.call("GET", f"{student.api}/contents/stackbook/{LECTURE}")["content"]
        sources = [cell["source"] for cell in copy["cells"] if cell["cell_type"] == "code"]
        with closing(RemoteKernel(student)) as kernel:
            return [outputs_of(kernel.execute(source)) for source in sources]

    for outputs in at_once(run_all, students):
        assert outputs == [cell.outputs for cell in cells]


def test_students_share_no_variable_file_or_kernel(students):
    owner, other, _ = students
    (owner.home / "answer.mini").write_text("var answer = 42;")
    with closing(RemoteKernel(owner)) as mine, closing(RemoteKernel(other)) as theirs:
        mine.execute("%load answer.mini")
        assert outputs_of(theirs.execute("answer"))[0].ename == "NameError"
        assert "no file" in outputs_of(theirs.execute("%load answer.mini"))[0].evalue
        theirs.execute("var answer = 7;")
        assert outputs_of(mine.execute("answer"))[0].data["text/plain"] == "42"
        for path in (mine.path, f"{owner.api}/contents/answer.mini"):
            assert [each.request("GET", path).status_code for each in (owner, other)] == [200, 403]


def test_sockets_and_notebooks_lie_in_private_folders(students):
    home = students[0].home
    with closing(RemoteKernel(students[0])):
        connection = json.loads(next(home.rglob("kernel-*.json")).read_text())
    sockets = Path(connection["ip"]).parent
    assert (connection["transport"], sockets.is_relative_to(home)) == ("ipc", True)
    for folder in (sockets, home / "stackbook"):
        assert stat.S_IMODE(folder.stat().st_mode) & 0o077 == 0


def test_a_new_server_keeps_work_and_restores_what_was_deleted(students):
    student = students[-1]
    edited, deleted = sorted((student.home / "stackbook").glob("*.ipynb"))[:2]
    edited.write_text("my work")
    deleted.unlink()
    student.stop_server()
    student.start_server()
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (FOLDER / deleted.name).read_bytes()


def test_the_culler_is_running(hub):
    assert hub.call("GET", "/hub/api/services/idle-culler")["pid"] > 0

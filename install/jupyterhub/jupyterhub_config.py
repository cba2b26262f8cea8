"""JupyterHub for a class on one Linux host. See docs/jupyterhub.md."""

import sys
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821

HERE = Path(__file__).resolve().parent
COURSE = HERE.parents[1] / "notebooks"
STUDENTS_GROUP = "stackbook"
IDLE_SECONDS = 2 * 60 * 60

# Passwords must not cross a network in the clear, so the hub is reached through a web server on
# this host that holds the TLS certificate.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Students log in with their Unix passwords, and each one's server runs under their own account.
c.JupyterHub.authenticator_class = "pam"
c.JupyterHub.spawner_class = "localprocess"
c.PAMAuthenticator.allowed_groups = {STUDENTS_GROUP}
c.Authenticator.allow_all = False
# Having logged in once is no right to log in again after leaving the group.
c.Authenticator.allow_existing_users = False

c.Spawner.cmd = [sys.executable, str(HERE / "start_server.py"), str(COURSE)]
c.Spawner.default_url = "/lab/tree/stackbook"
c.Spawner.args = [
    "--MappingKernelManager.default_kernel_name=stackbook",
    # Anyone on the host can read a kernel's code and output from its TCP ports. These sockets lie
    # in a folder that only the student can enter.
    "--KernelManager.transport=ipc",
]

# A whole class logs in within a minute, and starting JupyterLab is the slow part.
c.JupyterHub.concurrent_spawn_limit = 200
c.Spawner.http_timeout = 300

# Stopping a server loses its kernels' variables, so the wait outlasts a lecture.
c.JupyterHub.services = [
    {
        "name": "idle-culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", f"--timeout={IDLE_SECONDS}"],
    }
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]

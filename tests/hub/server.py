"""The shipped JupyterHub configuration, running on loopback, and its users' kernels."""

import json
import os
import secrets
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import requests
import websocket
from jupyter_client.session import Session

from harness.kernel import Json, is_idle
from harness.program import REPOSITORY, TIMEOUT, wait_until

CONFIGURATION = REPOSITORY / "install" / "jupyterhub" / "jupyterhub_config.py"

# A test cannot make Unix accounts. So users get tokens in place of passwords, and their servers
# run under the test's own account, each with a home of its own.
OVERRIDES = """
load_subconfig({configuration!r})
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.args += ["--allow-root", "--LabApp.extension_manager=readonly"]
c.Spawner.env_keep = ["JUPYTER_PATH", "PATH"]
c.JupyterHub.bind_url = {urls[0]!r}
c.JupyterHub.hub_bind_url = {urls[1]!r}
c.ConfigurableHTTPProxy.api_url = {urls[2]!r}
c.JupyterHub.services += [{{"name": "test", "api_token": {token!r}}}]
c.JupyterHub.load_roles += [
    {{"name": "test", "services": ["test"],
      "scopes": ["admin:users", "servers", "tokens", "read:services"]}}
]
"""


class Caller:
    """Someone who holds a token for the hub at `url`."""

    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.headers = {"Authorization": f"token {token}"}

    def request(self, method: str, path: str, body: Json | None = None) -> requests.Response:
        with requests.Session() as session:
            # A proxy named in the environment is no way to loopback.
            session.trust_env = False
            return session.request(
                method, self.url + path, json=body, headers=self.headers, timeout=TIMEOUT
            )

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        """A request that must succeed."""
        response = self.request(method, path, body)
        response.raise_for_status()
        return response.json() if response.content else None


class Hub(Caller):
    """`folder` needs a short path, since the kernels' sockets lie below it."""

    def __init__(self, folder: Path) -> None:
        self.homes = folder
        urls, token = free_loopback_urls(3), secrets.token_hex()
        super().__init__(urls[0], token)
        (folder / "jupyterhub_config.py").write_text(
            OVERRIDES.format(
                configuration=str(CONFIGURATION), homes=str(folder), urls=urls, token=token
            )
        )
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self._process = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"], cwd=folder, env=os.environ | {"PATH": path}
        )

    def wait_until_ready(self) -> None:
        def answers() -> bool:
            assert self._process.poll() is None, "the hub has exited"
            with suppress(requests.ConnectionError):
                return self.request("GET", "/hub/api/users").ok
            return False

        wait_until(answers)

    def enrol(self, name: str) -> "Student":
        self.call("POST", f"/hub/api/users/{name}")
        return Student(self, name, self.call("POST", f"/hub/api/users/{name}/tokens")["token"])

    def close(self) -> None:
        self._process.terminate()
        self._process.wait(TIMEOUT)


class Student(Caller):
    def __init__(self, hub: Hub, name: str, token: str) -> None:
        super().__init__(hub.url, token)
        self.home = hub.homes / name
        self.api = f"/user/{name}/api"
        self._account = f"/hub/api/users/{name}"

    def start_server(self) -> None:
        self.call("POST", f"{self._account}/server")
        wait_until(lambda: self.call("GET", self._account)["server"])

    def stop_server(self) -> None:
        self.call("DELETE", f"{self._account}/server")
        wait_until(lambda: not self.call("GET", self._account)["pending"])


class RemoteKernel:
    """A student's default kernel, reached as a browser reaches it."""

    def __init__(self, student: Student) -> None:
        kernel = student.call("POST", f"{student.api}/kernels", {})
        self.path = f"{student.api}/kernels/{kernel['id']}"
        self._socket = websocket.create_connection(
            f"{student.url.replace('http', 'ws', 1)}{self.path}/channels",
            header=student.headers,
            timeout=TIMEOUT,
            http_no_proxy=["127.0.0.1"],
        )

    def execute(self, code: str) -> list[Json]:
        """What the cell publishes."""
        request = Session().msg("execute_request", {"code": code, "stop_on_error": False})
        self._socket.send(json.dumps(request | {"channel": "shell"}, default=str))
        published: list[Json] = []
        while not (published and is_idle(published[-1])):
            message = json.loads(self._socket.recv())
            is_ours = message["parent_header"].get("msg_id") == request["msg_id"]
            if is_ours and message["channel"] == "iopub":
                published.append(message)
        return published

    def close(self) -> None:
        self._socket.close()


def free_loopback_urls(count: int) -> list[str]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"http://127.0.0.1:{each.getsockname()[1]}" for each in sockets]

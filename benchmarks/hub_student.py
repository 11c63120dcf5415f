"""One student on a JupyterHub, doing over HTTP what a browser would do."""

import json
import time
import uuid
from contextlib import closing
from typing import Any

import nbformat
import requests
import websocket

from pokerlib.lab import LESSONS

PATIENCE = 600  # seconds, for one request or one cell


class Student:
    def __init__(self, hub: str, token: str, name: str) -> None:
        self.hub, self.name = hub, name
        self.headers = {"Authorization": f"token {token}"}

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        reply = requests.request(
            method, f"http://{self.hub}/{path}", headers=self.headers, timeout=PATIENCE, **options
        )
        reply.raise_for_status()
        return reply

    def log_in_and_pull(self, repository: str) -> None:
        self.request("POST", f"hub/api/users/{self.name}")
        self.request("POST", f"hub/api/users/{self.name}/server")
        self.request("GET", f"hub/api/users/{self.name}/server/progress")  # Ends when it is ready.
        query = {"repo": repository, "branch": "main"}
        events = self.request("GET", f"user/{self.name}/git-pull/api", params=query).text
        if '"finished"' not in events:
            raise RuntimeError(f"The pull failed: {events}")

    def start_kernel(self) -> websocket.WebSocket:
        kernels = f"user/{self.name}/api/kernels"
        kernel = self.request("POST", kernels, json={"path": "poker"}).json()["id"]
        address = f"ws://{self.hub}/{kernels}/{kernel}/channels"
        return websocket.create_connection(address, PATIENCE, header=self.headers)

    def run_lesson(self, lesson: str) -> int:
        """Run the pulled copy with its answers filled in, and count the checks, which must pass.

        The kernel is left running.
        """
        checks = 0
        pulled = self.request("GET", f"user/{self.name}/api/contents/poker/{lesson}").json()
        solved = nbformat.read(LESSONS / "solutions" / lesson, as_version=4).cells
        answers = {cell.id: cell.source for cell in solved}
        with closing(self.start_kernel()) as socket:
            for cell in pulled["content"]["cells"]:
                if cell["cell_type"] == "code":
                    is_blank = "YOUR CODE HERE" in cell["source"]
                    code = answers[cell["id"]] if is_blank else cell["source"]
                    shown = execute(socket, code)
                    if code.startswith("check("):
                        checks += 1
                        if ": passed." not in shown:
                            raise RuntimeError(f"{code} did not pass: {shown[-600:]}")
        return checks


def execute(socket: websocket.WebSocket, code: str) -> str:
    """Run code in a kernel, and return the text that it displays."""
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    socket.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    shown, deadline = "", time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        # recv() would hide the server's pings, and wait for as long as they keep coming.
        kind, data = socket.recv_data(control_frame=True)
        if kind != websocket.ABNF.OPCODE_TEXT:
            continue
        message = json.loads(data)
        if message["content"].get("execution_state") in ("restarting", "dead"):
            raise RuntimeError(f"The kernel died at {code}")
        if message["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        if message["msg_type"] == "error":
            raise RuntimeError(f"{code} raised {message['content']['evalue']}")
        if message["content"].get("execution_state") == "idle":
            return shown
        shown += message["content"].get("data", {}).get("text/plain", "")
    raise TimeoutError(f"{code} had not ended after {PATIENCE} s")

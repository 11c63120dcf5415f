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


class Student:
    def __init__(self, hub: str, token: str, name: str) -> None:
        self.hub, self.name = hub, name
        self.headers = {"Authorization": f"token {token}"}

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        reply = requests.request(
            method, f"http://{self.hub}/{path}", headers=self.headers, timeout=600, **options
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

    def run_lesson(self, lesson: str) -> float:
        """Run the pulled copy with its answers filled in. The kernel is left running."""
        start, api = time.perf_counter(), f"user/{self.name}/api"
        cells = self.request("GET", f"{api}/contents/poker/{lesson}").json()["content"]["cells"]
        solved = nbformat.read(LESSONS / "solutions" / lesson, as_version=4).cells
        kernel = self.request("POST", f"{api}/kernels", json={"path": "poker"}).json()["id"]
        address = f"ws://{self.hub}/{api}/kernels/{kernel}/channels"
        with closing(websocket.create_connection(address, 600, header=self.headers)) as socket:
            for cell, answer in zip(cells, solved, strict=True):
                if cell["cell_type"] == "code":
                    code = answer.source if "YOUR CODE HERE" in cell["source"] else cell["source"]
                    shown = _execute(socket, code)
                    if code.startswith("check(") and ": passed." not in shown:
                        raise RuntimeError(f"{code} did not pass: {shown[-600:]}")
        return time.perf_counter() - start


def _execute(socket: websocket.WebSocket, code: str) -> str:
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    socket.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    shown = ""
    while True:
        message = json.loads(socket.recv())
        if message["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        if message["msg_type"] == "error":
            raise RuntimeError(f"{code} raised {message['content']['evalue']}")
        if message["content"].get("execution_state") == "idle":
            return shown
        shown += message["content"].get("data", {}).get("text/plain", "")

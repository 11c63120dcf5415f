# JupyterHub's settings for the course. docs/hosting.md says how to use them.
import sys
from pathlib import Path

from pokerlib.lab import SETTINGS

c = get_config()  # noqa: F821

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # Put your HTTPS proxy in front of this.
c.Authenticator.allow_all = True  # Everyone who has an account on this server.
c.Spawner.environment = SETTINGS | {"OPENBLAS_NUM_THREADS": "1"}  # Or it takes a thread a core.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300  # A whole class logs in at once.
c.JupyterHub.concurrent_spawn_limit = 0


# Jupyter picks a free port some seconds before it uses it. When a class starts together, two
# students can pick the same one, and one of them loses a server or a kernel. So each server has a
# port of its own, below those that Linux hands out, and kernels use socket files instead of ports.
def assign_port(spawner):
    spawner.port = 20_000 + spawner.user.id


c.Spawner.pre_spawn_hook = assign_port
c.Spawner.cmd = [
    "sh",
    "-c",
    # A socket's path may have 107 bytes, and Jupyter's usual folder leaves too few for long names.
    'JUPYTER_RUNTIME_DIR="$HOME/.run" exec "$0" --KernelManager.transport=ipc "$@"',
    str(Path(sys.executable).with_name("jupyterhub-singleuser")),
]

# JupyterHub's settings for the course. docs/hosting.md says how to use them.
import sys
from pathlib import Path

c = get_config()  # noqa: F821

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # Put your HTTPS proxy in front of this.
c.Authenticator.allow_all = True  # Everyone who has an account on this server.
c.Spawner.cmd = [str(Path(sys.executable).with_name("jupyterhub-singleuser"))]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}  # Or each kernel starts a thread a core.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300  # A whole class logs in at once.
c.JupyterHub.concurrent_spawn_limit = 0

"""Jupyter reads this as it starts, wherever JUPYTER_CONFIG_PATH names this folder."""

import os
import shutil
import sysconfig
from pathlib import Path

from traitlets.config import Config

c: Config = globals().get("c", Config())
c.LabApp.extra_labextensions_path = [str(Path(__file__).with_name("labextensions"))]

# So that `python` and the course's command work in JupyterLab's own terminal. A server with no
# terminal of its own would start a login shell there, which sets PATH afresh.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
if os.name != "nt":
    shell = os.environ.get("SHELL") or shutil.which("bash") or "sh"
    c.ServerApp.terminado_settings = {"shell_command": [shell]}

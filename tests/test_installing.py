import ast
import re
import runpy
import sys
import tomllib
from importlib.metadata import packages_distributions
from unittest.mock import Mock

import pytest

from pokerlib.lessons.checks import COURSE
from publishing import ROOT

PYODIDE_S_OWN = {"js", "pyodide", "pyodide_js"}
COLAB_S_OWN = {"google"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name.split(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_every_package_that_the_library_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    modules = {
        name
        for path in COURSE.files().values()
        if path.suffix == ".py"
        for name in imported_by(path)
    }
    modules -= {"classroom", "pokerlib", *sys.stdlib_module_names, *PYODIDE_S_OWN, *COLAB_S_OWN}
    owners = packages_distributions()
    assert {owners[name][0].lower().replace("_", "-") for name in modules} == declared


@pytest.mark.parametrize("arguments", [[], ["test"]])
def test_only_testing_installs_the_test_tools(tmp_path, monkeypatch, arguments):
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    pip, started = Mock(return_value=0), Mock()
    monkeypatch.setattr("venv.create", lambda folder, **_: folder.mkdir())
    monkeypatch.setattr("subprocess.call", pip)
    monkeypatch.setattr("subprocess.Popen", started)
    monkeypatch.setattr(sys, "argv", ["run.py", *arguments])
    runpy.run_path(tmp_path / "run.py")["main"]()
    installed = str(pip.call_args) + (tmp_path / "requirements.txt").read_text()
    assert ("[test]" in installed) == bool(arguments)
    testing = ["pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadscope"]
    command = testing if arguments else ["pokerlib", "lab", "my-course"]
    assert started.call_args.args[0][1:] == ["-m", *command]

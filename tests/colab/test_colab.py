"""The nearest thing to Colab: its Python and libraries, an empty folder, and the first cell.

COLAB_ENVIRONMENT names an environment that has requirements.txt from this folder, and no pokerlib.
Git is told to find the published address in a local folder.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.jupyterlab_page import chromium, free_port, running
from publishing import published_copy
from support import NAMES

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def programs():
    return Path(os.environ["COLAB_ENVIRONMENT"], "bin")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    copy = published_copy(tmp_path_factory.mktemp("published"), "OWNER/COURSE")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test"]
    for command in (["init", "-qb", "main"], ["add", "."], ["commit", "-qm", "Publish"]):
        subprocess.run([*git, *command], cwd=copy, check=True)
    return copy


@pytest.fixture(scope="module")
def colab(programs, course, tmp_path_factory):
    """The environment variables under which a kernel takes itself for Colab's."""
    mark = tmp_path_factory.mktemp("colab") / "mark.py"
    mark.write_text("__import__('sys').modules['google.colab'] = __import__('types')")
    yield os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONSTARTUP": str(mark),
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{course.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/OWNER/COURSE",
    }
    subprocess.run([programs / "pip", "uninstall", "-qy", "pokerlib", "pyflakes"], check=True)


def test_installing_with_every_dependency_replaces_nothing(programs, course, tmp_path):
    pip = [programs / "pip", "install", "-q", "--dry-run", "--report", tmp_path / "report", course]
    subprocess.run(pip, check=True)
    added = json.loads((tmp_path / "report").read_bytes())["install"]
    added = {each["metadata"]["name"] for each in added}
    listing = [programs / "pip", "--isolated", "list", "--format=json"]  # PIP_QUIET would hide it.
    there = json.loads(subprocess.check_output(listing))
    assert "pokerlib" in added
    assert not added & {each["name"] for each in there}


@pytest.mark.parametrize("name", NAMES)
def test_a_solved_lesson_sets_itself_up_and_passes(programs, course, colab, tmp_path, name):
    shutil.copy(course / "notebooks/solutions" / name, tmp_path)
    if name.startswith("project_"):
        shutil.copytree(course / "notebooks/solutions/projects", tmp_path / "projects")
    subprocess.run(
        [programs / "jupyter-execute", "--inplace", name], cwd=tmp_path, env=colab, check=True
    )
    for cell in json.loads((tmp_path / name).read_bytes())["cells"]:
        outputs = cell.get("outputs", [])
        assert all(output.get("name") != "stderr" for output in outputs), outputs
        if "".join(cell["source"]).startswith(("check(", "check_file(")):
            verdict = "".join(outputs[-1]["data"]["text/plain"])
            assert re.search("✓|: passed", verdict)
            assert not re.search("✗|○|: not ", verdict)


def test_a_project_brings_its_starter(programs, course, colab, tmp_path):
    name = shutil.copy(course / "notebooks/project_showdown.ipynb", tmp_path)
    subprocess.run([programs / "jupyter-execute", name], cwd=tmp_path, env=colab, check=True)
    assert "YOUR CODE HERE" in (tmp_path / "projects/showdown.py").read_text("utf-8")


# Colab's own module, as far as handing in uses it: the page gives the notebook, and takes a file.
STAND_IN = """
import json, shutil, sys, types
colab = sys.modules["google.colab"] = types.ModuleType("google.colab")
ask = lambda *_, **__: {"ipynb": json.load(open("../open.ipynb"))}
colab._message = types.SimpleNamespace(blocking_request=ask)
colab.files = types.SimpleNamespace(download=lambda path: shutil.copy(path, "../downloads"))
"""


def test_handing_in_shows_the_mark_and_downloads_the_notebook(programs, course, colab, tmp_path):
    name = "02b_evaluating.ipynb"
    notebook = json.loads((course / "notebooks/colab" / name).read_bytes())
    answer = next(it for it in notebook["cells"] if "def is_flush(" in "".join(it["source"]))
    answer["source"] = "def is_flush(cards):\n    return len({it.suit for it in cards}) == 1"
    for folder in ("content", "downloads"):
        (tmp_path / folder).mkdir()
    for path in ("open.ipynb", f"content/{name}"):
        (tmp_path / path).write_text(json.dumps(notebook))
    (start := tmp_path / "start.py").write_text(STAND_IN)
    command = [programs / "jupyter-execute", "--inplace", name]
    subprocess.run(
        command, cwd=tmp_path / "content", env=colab | {"PYTHONSTARTUP": start}, check=True
    )
    assert f"{name} gets 0.8 of 9.2" in (tmp_path / "content" / name).read_text("utf-8")
    assert json.loads((tmp_path / "downloads" / name).read_bytes()) == notebook


@pytest.fixture
def run_cells(programs, course, colab, tmp_path):
    """Opens a lesson in Notebook 6, which draws ipywidgets 7, and runs the cells named."""
    port, token = free_port(), secrets.token_hex()
    command = [programs / "jupyter-notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--NotebookApp.token={token}"]
    with running(command, port, tmp_path / "log", cwd=tmp_path, env=colab), chromium() as browser:

        def run_cells(name, *words):
            shutil.copy(course / "notebooks/colab" / name, tmp_path)
            page = browser.new_page()
            page.set_default_timeout(120_000)  # The first cell installs the course.
            page.goto(f"http://127.0.0.1:{port}/notebooks/{name}?token={token}")
            page.wait_for_function(
                "window.Jupyter?.notebook?.kernel?.widget_manager"
                " && Jupyter.notebook.kernel.info_reply.status == 'ok'"
            )
            page.evaluate(
                """words => Jupyter.notebook.get_cells().filter(cell => cell.cell_type == 'code'
                && !cell.get_text().includes('hand_in()')
                && words.some(word => cell.get_text().includes(word))).forEach(c => c.execute())""",
                ["google.colab", *words],
            )
            return page

        yield run_cells


def test_a_round_with_the_buttons(run_cells):
    machine = run_cells("00_start_here.ipynb", "Machine(").locator(".poker-machine")
    cards = machine.locator(".poker-cards button")
    machine.get_by_label("Coach").check()
    machine.get_by_role("button", name="Deal").click()
    expect(cards).to_contain_text(["KEEP"] * 5)
    expect(cards.first).to_have_css("background-image", re.compile("data:image/svg"))
    machine.get_by_role("button", name="Hint").click()
    expect(machine).to_contain_text("Hint: discard")
    for place in range(4):
        cards.nth(place).click()
    expect(machine.get_by_role("status")).to_contain_text("The limit is 3 discards")
    expect(cards).to_contain_text(["DISCARD"] * 3 + ["KEEP"] * 2)
    machine.get_by_role("button", name="Draw").click()
    expect(cards.filter(has_text="new")).to_have_count(3)
    expect(machine).not_to_contain_text("The limit")


def test_typing_into_the_designer(run_cells):
    designer = run_cells("06_exact_odds.ipynb", "Designer(ANY_PAIR").locator(".poker-designer")
    expect(designer.get_by_role("status")).to_contain_text("128.41%")
    designer.get_by_label("Royal Flush").fill("2.9")
    expect(designer.get_by_role("alert")).to_contain_text("not 2.9")
    designer.get_by_label("Royal Flush").fill("800")
    expect(designer).to_contain_text("25, 50, 800.")


def test_a_practice_question_is_answered(run_cells, course):
    path = course / "notebooks/colab/02b_evaluating.ipynb"
    starter, answer = "def is_flush(cards):", "return len({it.suit for it in cards}) == 1"
    path.write_text(path.read_text("utf-8").replace(starter, f"{starter}\\n    {answer}"), "utf-8")
    page = run_cells(path.name, "import check", starter, "practice(")
    page.locator(".widget-text input").fill("99")
    page.get_by_role("button", name="Check my answer").click()
    expect(page.get_by_text("The answer:")).to_be_visible()

"""What the built site holds, and what it must not."""

import json
import subprocess
import sys
from zipfile import ZipFile

import pytest
from packaging.utils import canonicalize_name

from classroom.lessons import SOLUTION
from pokerlib.lessons.checks import COURSE
from publishing import ROOT
from support import NAMES


def build(*arguments):
    command = [sys.executable, ROOT / "tools/build_site.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def text_in(name, content):
    if name.endswith(".ipynb"):
        return "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
    if "/formats/" in name:
        lessons = json.loads(content).values()
        return "\n".join(cell for each in lessons for cell in each["given"] + each["model"])
    return content.decode(errors="replace")


def test_every_lesson_is_there_and_nothing_looks_run(site):
    assert sorted(path.name for path in site.glob("files/*.ipynb")) == NAMES
    for name in NAMES:
        for cell in json.loads((site / "files" / name).read_bytes())["cells"]:
            assert not cell.get("outputs")
            assert not cell.get("execution_count")


def test_no_model_answer_is_in_the_site_or_its_wheel(site):
    files = {str(path): path.read_bytes() for path in site.glob("files/**/*.*")}
    (wheel,) = site.glob("wheels/pokerlib-*.whl")
    with ZipFile(wheel) as archive:
        files |= {name: archive.read(name) for name in archive.namelist() if "/formats/" in name}
        assert not [name for name in archive.namelist() if name.endswith(".pyc")]
    text = "\n".join(text_in(*each) for each in files.items())
    answers = [
        "\n".join(block[0].splitlines()[1:-1])
        for lesson in COURSE.lessons().values()
        for block in SOLUTION.finditer("\n".join(lesson.model))
    ]
    # One line, such as `self.rank = rank`, may well stand in an example too.
    answers = [answer for answer in answers if "\n" in answer]
    assert len(answers) > 30
    assert [answer for answer in answers if answer in text] == []
    assert "BEGIN SOLUTION" not in text
    assert not list(site.rglob("solutions")) and not list(site.glob("files/checks"))


def test_a_new_build_drops_old_lessons_and_keeps_other_files(tmp_path):
    for name in ("wheels/pokerlib-0.whl", "files/old.ipynb", "CNAME"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    course = tmp_path / "mine.toml"
    course.write_text('[questions.why]\nlesson = "2b"\nask = "Why is a flush rare?"\n')
    assert build(tmp_path, "--course", course).stderr == ""
    assert not (tmp_path / "files/old.ipynb").exists()
    assert (tmp_path / "CNAME").exists()
    assert "Why is a flush rare?" in (tmp_path / "files/02b_evaluating.ipynb").read_text("utf-8")


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = build(tmp_path)
    assert done.returncode
    assert "holds something other than this site" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("library", ["matplotlib", "pandas"])
def test_unzipping_is_all_that_a_big_library_needs(tools, library):
    """That is how site_startup.py installs one, and only NumPy's can be tried in the browser."""
    entries = json.loads((tools / "pyodide/pyodide-lock.json").read_bytes())["packages"]
    needed = [library]
    for name in needed:
        entry = entries[canonicalize_name(name)]
        assert (entry["install_dir"], entry["file_name"][-4:]) == ("site", ".whl")
        needed += entry["depends"]

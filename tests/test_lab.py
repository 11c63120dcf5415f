import json
import shutil

from classroom import Course
from pokerlib import lab
from pokerlib.cli import main
from support import NAMES


def test_lab_adds_what_is_missing_and_keeps_what_is_there(tmp_path):
    folder = tmp_path / "my course"
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert sorted(path.name for path in folder.iterdir()) == sorted(
        [*NAMES, "glossary.md", "projects"]
    )
    assert not any("BEGIN SOLUTION" in path.read_text("utf-8") for path in folder.rglob("*.*"))

    (folder / NAMES[1]).write_text("my work")
    (folder / NAMES[2]).unlink()
    (folder / "projects/showdown.py").write_text("my program")
    main(["lab", str(folder), "--copy-only"])
    assert (folder / "projects/showdown.py").read_text() == "my program"
    assert "YOUR CODE HERE" in (folder / "projects/video_poker.py").read_text()
    assert (folder / NAMES[1]).read_text() == "my work"
    assert (folder / NAMES[2]).exists()


def test_nothing_in_a_copy_looks_as_if_it_had_run(tmp_path):
    main(["lab", str(tmp_path), "--copy-only"])
    for name in NAMES:
        cells = json.loads((tmp_path / name).read_bytes())["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        assert code
        assert all((cell["outputs"], cell["execution_count"]) == ([], None) for cell in code)


def test_work_done_in_the_checkout_s_own_notebooks_is_found_again(tmp_path, monkeypatch):
    worked_in = shutil.copytree(lab.LESSONS, tmp_path / "notebooks")
    answered = (worked_in / NAMES[1]).read_text("utf-8").replace("# YOUR CODE HERE", "mine = 1")
    (worked_in / NAMES[1]).write_text(answered, "utf-8")
    (worked_in / "01_card_and_deck.ipynb").write_text(answered, "utf-8")
    (worked_in / "projects/helpers.py").write_text("my module")
    (worked_in / "Untitled.ipynb").write_text("")
    monkeypatch.setattr(Course, "folder", worked_in)
    assert main(["lab", str(folder := tmp_path / "my-course"), "--copy-only"]) == 0
    assert "mine = 1" in (folder / NAMES[1]).read_text("utf-8")
    assert "mine = 1" in (folder / "01_card_and_deck.ipynb").read_text("utf-8")
    assert (folder / "projects/helpers.py").read_text() == "my module"
    assert not (folder / "solutions").exists()


def test_solutions_come_when_asked_for(tmp_path):
    main(["lab", str(tmp_path), "--copy-only", "--solutions"])
    assert "BEGIN SOLUTION" in (tmp_path / "solutions" / NAMES[1]).read_text("utf-8")


def test_a_file_in_the_way_is_reported(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["lab", str(tmp_path / "taken"), "--copy-only"]) == 2
    assert "taken" in capsys.readouterr().err


def test_a_full_disk_leaves_no_half_lesson(tmp_path, monkeypatch):
    def half_written(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.write_bytes", half_written)
        assert main(["lab", str(tmp_path), "--copy-only"]) == 2
    assert list(tmp_path.iterdir()) == []

from pokerlib.cli import main
from support import NAMES


def test_lab_adds_what_is_missing_and_keeps_what_is_there(tmp_path):
    folder = tmp_path / "my course"
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert sorted(path.name for path in folder.iterdir()) == [*NAMES, "projects"]
    assert not any("BEGIN SOLUTION" in path.read_text("utf-8") for path in folder.rglob("*.*"))

    (folder / NAMES[1]).write_text("my work")
    (folder / NAMES[2]).unlink()
    (folder / "projects/showdown.py").write_text("my program")
    main(["lab", str(folder), "--copy-only"])
    assert (folder / "projects/showdown.py").read_text() == "my program"
    assert "YOUR CODE HERE" in (folder / "projects/video_poker.py").read_text()
    assert (folder / NAMES[1]).read_text() == "my work"
    assert (folder / NAMES[2]).exists()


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

"""One address, from which every link follows."""

import json
import re

import pytest

from publishing import published_copy
from set_address import Address, colab_cell, read_address
from support import NAMES


@pytest.mark.parametrize(
    "typed",
    [
        "https://github.com/OWNER/COURSE",
        " github.com/OWNER/COURSE/ ",
        "https://github.com/OWNER/COURSE.git",
        "git@github.com:OWNER/COURSE.git",
        "https://github.com/OWNER/COURSE/tree/main",
        "https://github.com/OWNER/COURSE?tab=readme-ov-file#readme",
        "OWNER/COURSE",
    ],
)
def test_an_address_is_read_as_people_copy_it(typed):
    assert read_address(typed) == Address("OWNER", "COURSE", "main")


@pytest.mark.parametrize("typed", ["", "COURSE", 'OWNER/a"b', "https://example.org/OWNER/COURSE"])
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match="is not like"):
        read_address(typed)


def test_every_link_follows_the_last_address_given(tmp_path):
    copy = published_copy(tmp_path, "FIRST/TRY", "OWNER/COURSE/tree/spring")
    readme = (copy / "README.md").read_text("utf-8")
    assert "FIRST" not in readme
    for name in NAMES:
        assert f"(https://owner.github.io/COURSE/lab/index.html?path={name})" in readme
        assert f"/github/OWNER/COURSE/blob/spring/notebooks/colab/{name})" in readme
        assert f"/gh/OWNER/COURSE/spring?urlpath=lab/tree/my-course/{name})" in readme
        for folder in ("notebooks", "notebooks/solutions"):
            cells = json.loads((copy / folder / name).read_bytes())["cells"]
            first = next("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
            assert re.findall(r'"git\+(.*)"', first) == ["https://github.com/OWNER/COURSE@spring"]


@pytest.mark.parametrize("address", [None, Address("OWNER", "COURSE", "main")])
def test_away_from_colab_the_first_cell_does_nothing(address, monkeypatch, capsys):
    monkeypatch.delattr("subprocess.run")
    exec(colab_cell(address, is_project=True)["source"], names := {})
    assert names.keys() == {"__builtins__", "sys"}
    assert capsys.readouterr().out == ""

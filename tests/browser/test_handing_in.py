"""What Hand in shows is what the grader gives, and saving cannot race with itself."""

import csv
import json
import zipfile

from playwright.sync_api import expect
from test_a_day import ANSWERS

from pokerlib.grading import grade_folder
from pokerlib.lab import LESSONS

SLOW_SAVES = """
const fetchNow = window.fetch;
window.fetch = async (request, ...rest) => {
  const reply = await fetchNow(request, ...rest);
  if (request.method === "PUT") await new Promise((go) => setTimeout(go, 4000));
  return reply;
};
"""


def score_of(path):
    grade_folder(path.parent, grades := path.parent.with_name("grades.csv"))
    (row,) = csv.DictReader(grades.read_text("utf-8-sig").splitlines())
    return row["score"]


def test_a_deleted_helper_a_failed_cell_and_a_blank_question_are_named(open_lesson, tmp_path):
    lesson = open_lesson("02b_evaluating.ipynb")
    lesson.type_over("def is_pair(", ANSWERS["is_pair"])
    lesson.type_over("def is_flush(", "def suits(cards):\n    return {it.suit for it in cards}")
    lesson.run("def suits(")
    lesson.type_over("def suits(", "def is_flush(cards):\n    return len(suits(cards)) == 1")
    lesson.run("def is_flush(")
    expect(lesson.run('check("is_flush")')).to_contain_text("is_flush: passed")
    lesson.add_cell("print(1 / 0)")

    shown, path = lesson.hand_in(tmp_path / "in")
    assert path.name == "02b_evaluating.ipynb"
    assert "02b_evaluating.ipynb gets 0.8 of 9.2" in shown
    assert score_of(path) == "0.8"
    assert all(words in shown for words in ["suits", "which starts print(1 / 0)", "is blank"])


def test_a_project_keeps_the_names_of_its_files(open_lesson, folder, tmp_path):
    program = (LESSONS / "solutions/projects/showdown.py").read_text("utf-8")
    (folder / "lessons/projects/showdown.py").write_text(f"{program}\nimport tidy\n", "utf-8")
    (folder / "lessons/projects/tidy.py").write_text("WIDTH = 4\n")
    shown, path = open_lesson("project_showdown.ipynb", run=False).hand_in(tmp_path / "in")
    assert zipfile.ZipFile(path).namelist() == ["showdown.py", "tidy.py"]
    assert "showdown.py gets 20 of 20, plus 2 bonus" in shown
    assert score_of(path) == "22"


def test_slow_saves_and_a_double_click_lose_nothing(open_lesson, folder):
    lesson, downloads = open_lesson("01a_cards.ipynb", run=False), []
    lesson.page.evaluate(f"() => {{ {SLOW_SAVES} }}")
    lesson.page.on("download", lambda download: downloads.append(download))
    for turn in range(3):
        lesson.type_over("class Card", f"class Card: ...  # turn {turn}")
        lesson.page.keyboard.press("Control+S")
        lesson.page.get_by_role("toolbar").get_by_text("Save and download").dblclick()
        lesson.page.wait_for_timeout(1000)
        assert downloads
        while downloads:
            assert f"# turn {turn}" in str(json.loads(downloads.pop().path().read_bytes()))
    lesson.type_over("class Card", "class Card: ...  # typed during a save")
    for _ in range(120):
        if "during a save" in (folder / "lessons/01a_cards.ipynb").read_text("utf-8"):
            break
        lesson.page.wait_for_timeout(500)
    lesson.wait_until_saved()
    assert "during a save" in (folder / "lessons/01a_cards.ipynb").read_text("utf-8")
    expect(lesson.page.locator(".jp-Dialog")).to_have_count(0)


def test_cells_show_line_numbers_and_the_terminal_knows_the_command(open_lesson, folder):
    lesson = open_lesson("project_showdown.ipynb", run=False)
    expect(lesson.page.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()
    lesson.command("terminal:create-new")
    lesson.page.locator(".xterm-screen").click()
    lesson.page.wait_for_timeout(2000)
    lesson.page.keyboard.type("pokerlib --help > said.txt 2>&1; mv said.txt done.txt\n")
    for _ in range(60):
        if (done := folder / "lessons/done.txt").exists():
            break
        lesson.page.wait_for_timeout(500)
    assert "usage: pokerlib" in done.read_text()
    lesson.command("docmanager:open", path="project_showdown.ipynb")

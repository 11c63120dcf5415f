import pytest
from jupyterlab_page import Lesson, chromium, serving
from playwright.sync_api import expect

from pokerlib.lab import LESSONS, copy_missing

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="session")
def address(folder):
    with serving(folder) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_lesson(browser, address, folder):
    opened = []

    def open_lesson(name, **options):
        (folder / "lessons" / name).unlink()  # An earlier test's work has saved itself there.
        copy_missing(LESSONS, folder / "lessons")
        opened.append(Lesson(browser, address, name, **options))
        return opened[-1]

    yield open_lesson
    for lesson in opened:
        notices = lesson.page.locator(".poker-notice").all_inner_texts()
        lesson.close()
        assert [text for text in notices if "Error(" in text] == []
        online = [url for url in lesson.requests if url.startswith("http")]
        assert all(url.startswith("http://127.0.0.1:") for url in online)

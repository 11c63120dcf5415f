import pytest
from jupyterlab_page import Lesson, chromium, serving
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_lesson(browser, address):
    opened = []

    def open_lesson(name, **size):
        opened.append(Lesson(browser, address, name, **size))
        return opened[-1]

    yield open_lesson
    for lesson in opened:
        lesson.close()
        online = [url for url in lesson.requests if url.startswith("http")]
        assert all(url.startswith("http://127.0.0.1:") for url in online)

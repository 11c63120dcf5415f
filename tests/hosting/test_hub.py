"""docs/jupyterhub_config.py, on a real JupyterHub."""

import secrets
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hub import HUB, make_handout, running_hub
from hub_student import Student, execute

LONGEST_HOME = 52  # as docs/hosting.md says


@pytest.fixture(scope="module")
def students():
    """Two who have pulled the course. The second has the longest home folder allowed."""
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are too long.
        root, token = Path(folder), secrets.token_hex()
        repository = make_handout(root / "poker")
        names = ["short", "long".ljust(LONGEST_HOME - len(f"{root}/"), "g")]
        both = [Student(HUB, token, name) for name in names]
        with running_hub(root, token):
            for student in both:
                student.log_in_and_pull(repository)
            yield both


def evaluate(student, code):
    with closing(student.start_kernel()) as kernel:
        return execute(kernel, code)


def test_a_pulled_lesson_passes_its_checks(students):
    assert students[0].run_lesson("04_video_poker.ipynb") > 0


def test_kernels_need_no_ports(students):
    code = "import ipykernel; ipykernel.get_connection_info(unpack=True)['transport']"
    assert [evaluate(student, code) for student in students] == ["'ipc'", "'ipc'"]


def test_each_server_has_a_port_that_linux_never_hands_out(students):
    code = "import os, urllib.parse as p; p.urlparse(os.environ['JUPYTERHUB_SERVICE_URL']).port"
    first, second = (int(evaluate(student, code)) for student in students)
    assert 20_000 < first < second < 32_768


def test_a_kernel_that_dies_is_reported(students):
    with pytest.raises(RuntimeError, match="The kernel died"):
        evaluate(students[0], "import os; os._exit(1)")

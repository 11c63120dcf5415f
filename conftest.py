"""Settings for every test, the lessons and the doctests included."""

import gc
import logging
import os
import signal
import sysconfig

import matplotlib
import nbval.kernel
import pytest
from hypothesis import settings

# Whether a progress bar appears depends on the clock, and saved outputs must not.
os.environ["TQDM_DISABLE"] = "1"

# A student never sees a crash in diagnosis, but a test must, in kernels and workers too.
os.environ["CLASSROOM_STRICT"] = "1"

# As if the environment had been activated: nbgrader and postBuild call its programs by name.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]

matplotlib.use("Agg")  # Or else a test would open a window, where there is a screen.

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

_start_kernel = nbval.kernel.start_new_kernel


def _start_kernel_or_try_again(**options):
    """A kernel dies at birth if another process takes one of its ports before it has bound them."""
    try:
        return _start_kernel(**options)
    except RuntimeError:
        return _start_kernel(**options)


nbval.kernel.start_new_kernel = _start_kernel_or_try_again


@pytest.fixture(autouse=True)
def widget_errors():
    """A Panel shows its callbacks' errors and carries on. A test must take out those it expects."""
    errors = []
    handler = logging.Handler()
    handler.emit = lambda record: errors.append(record.exc_info[1])
    log = logging.getLogger("pokerlib.notebook.panel")
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    yield errors
    log.removeHandler(handler)
    assert errors == []


@pytest.fixture(autouse=True)
def quiet_collector():
    """Hypothesis leaves a callback behind, which would fail deep in a later test's recursion."""
    gc.callbacks.clear()  # It only times collections.


# A shell starts a background job with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

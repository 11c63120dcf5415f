"""Settings for every test, the lessons and the doctests included."""

import os
import sysconfig

from hypothesis import settings

# Whether a progress bar appears depends on the clock, and saved outputs must not.
os.environ["TQDM_DISABLE"] = "1"

# As if the environment had been activated: nbgrader and postBuild call its programs by name.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

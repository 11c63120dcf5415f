"""Settings for every test, the lessons and the doctests included."""

import os

from hypothesis import settings

# Whether a progress bar appears depends on the clock, and saved outputs must not.
os.environ["TQDM_DISABLE"] = "1"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

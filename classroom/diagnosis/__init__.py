"""From a failed run of a check to a cause, the lines to look at, and the steps that led there.

Nothing here knows any lesson. Silence is better than a false statement.
"""

from classroom.diagnosis import errors
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.finding import Finding, diagnose

__all__ = ["Failure", "Finding", "diagnose", "errors"]

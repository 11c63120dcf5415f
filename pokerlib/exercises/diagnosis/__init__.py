"""From a failed run of a check to a cause, the lines to look at, and the steps that led there.

Nothing here knows any lesson. Silence is better than a false statement.
"""

from pokerlib.exercises.diagnosis import errors
from pokerlib.exercises.diagnosis.finding import Finding, diagnose
from pokerlib.exercises.diagnosis.inquiry import Inquiry

__all__ = ["Finding", "Inquiry", "diagnose", "errors"]

"""From a failed run of a check to a cause, the lines to look at, and the steps that led there.

Nothing here knows any lesson. Silence is better than a false statement.
"""

"""Running a submission in a process of its own. No other part of grading runs its code."""

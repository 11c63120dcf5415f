"""Marking handed-in work: intake -> running -> marking -> reports."""

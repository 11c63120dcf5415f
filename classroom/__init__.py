"""Checks, diagnoses and grades a course's exercises in Python."""

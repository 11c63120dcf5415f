"""A finished Card as lesson 1a describes it, which lesson 1b lends to the student."""

from pokerlib.lessons.checks.shared.spare import Card

__all__ = ["Card"]

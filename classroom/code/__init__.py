"""A student's code: reading it, loading it, and copying it."""

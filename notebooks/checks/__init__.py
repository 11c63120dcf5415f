"""One module of checks for each lesson or project."""

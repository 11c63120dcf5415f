"""Running an exercise's checks, and the verdict that comes of it."""

"""Questions about a student's own code: on paper for a class, and as practice in a notebook."""

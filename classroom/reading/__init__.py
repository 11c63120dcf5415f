"""For checks to use: reading what an answer gives, in any of the forms that are right."""

"""What the checks share: cases, ways to read and compare results, and known wrong answers."""

"""The kinds of assignment: hangman, and whatever a test plan describes."""

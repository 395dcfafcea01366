"""Judge games of hangman by the rules."""

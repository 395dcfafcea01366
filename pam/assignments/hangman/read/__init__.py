"""Read a transcript as a game of hangman: its questions and its boards."""

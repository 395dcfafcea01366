"""Run a Python program on a terminal, confined. Nothing here knows what the program is for."""

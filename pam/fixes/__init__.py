"""Propose small edits to a student's Python source, and speak only of those that were tested. It knows no game."""

"""A whole class: batch grading, collecting from GitHub, the gradebook and templates."""

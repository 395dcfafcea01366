"""A submission's files, and which of them is the script."""

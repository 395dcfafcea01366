"""GitHub's REST API and its archives."""

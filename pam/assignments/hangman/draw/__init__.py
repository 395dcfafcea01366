"""The draw audit: whether every word has the same chance."""

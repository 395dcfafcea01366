"""Read a test plan, and the Python checks that it names, into checks."""

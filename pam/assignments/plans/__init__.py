"""Grade any console game from a test plan: scenarios of what to type and what to expect."""

"""Play hangman: the solver, the probes and the scouting games."""

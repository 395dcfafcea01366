"""What a correct hangman program does: the solver, the referee, the draw audit and the words of findings."""

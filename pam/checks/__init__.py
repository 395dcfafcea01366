"""What any assignment is made of: the public check API, steering through every draw, and scoring."""

"""Find things out about a game by playing it: checks, simulation and comparison."""

"""What all games share, and the interfaces that a game fills. No I/O, clock or random state."""

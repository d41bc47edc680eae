"""How well the computer players play. docs/computer-players.md holds the results."""

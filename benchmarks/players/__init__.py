"""How well the computer players play. docs/programmers/computer-players.md holds the results."""

"""These measure how well the computers play. docs/programmers/computer-players.md holds the results."""

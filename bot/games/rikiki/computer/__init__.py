"""docs/programmers/computer-players.md describes Rikiki's computer players."""

"""docs/programmers/computer-players.md describes Raub's computer players."""

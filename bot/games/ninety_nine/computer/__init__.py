"""docs/programmers/computer-players.md describes Ninety-Nine's computer players."""

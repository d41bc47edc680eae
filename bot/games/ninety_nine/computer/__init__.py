"""Ninety-Nine's computer players. docs/programmers/computer-players.md describes them."""

"""Ninety-Nine's computer players. docs/computer-players.md describes them."""

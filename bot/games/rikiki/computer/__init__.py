"""Rikiki's computer players. docs/computer-players.md describes them."""

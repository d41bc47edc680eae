"""Rikiki: three to seven players, each trying to take exactly as many tricks as they bid.

Hands grow from one card to the top hand, and a turned card makes trumps while one is left. Bids are secret
until the last is in. The first deal is played on the forehead: you see every card but your own.
docs/players/rikiki.md has the rules in full.
"""

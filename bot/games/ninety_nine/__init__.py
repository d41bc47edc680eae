"""Ninety-Nine, by David Parlett: three or four players each try to take exactly as many tricks as they bid.

A bid is three cards laid aside face down, whose suits add up to it, and it stays secret through the play. One
player may show theirs for a premium. docs/players/ninety-nine.md has the rules in full.
"""

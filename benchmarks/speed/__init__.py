"""`make bench`: the real process under load, against a Discord on loopback.

docs/programmers/speed.md has the method.
"""

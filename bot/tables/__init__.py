"""A channel's lobby and running game: seats, turns and stand-ins.

A table is immutable data, and every change is a pure function from one table to the next. services/tables.py
is the one path by which such a change is stored and takes effect.
"""

"""A channel's lobby and running game: seats, turn timers and stand-ins.

A table is immutable data. `lobby`, `play`, `presence` and `endings` are pure functions from one table to the
next, and `service` is the one path by which such a change is stored and takes effect.
"""

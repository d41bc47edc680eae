"""A card night: its sign-up, its rounds and its standings.

Like a table, a night is immutable data, and every change is a pure function from one night to the next.
service.py stores such a change, and runner.py carries out what it calls for.
"""

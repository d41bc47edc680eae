"""Pictures for a phone's screen: pure functions that return a PNG, to be run in a worker process.

The bot's own process imports `charts`, `podium`, `deal` and `scores` only to name their functions, so those
load matplotlib and Pillow when they are called, never when they are imported.
"""

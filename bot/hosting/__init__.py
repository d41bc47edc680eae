"""Runs the bot as a process: it starts, stops, logs and reports its health."""

"""Slash commands and taps. Each reads the request, calls one service and answers."""

"""/scorepad: keeps the score of a game that is played with real cards."""

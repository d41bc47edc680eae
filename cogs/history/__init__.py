"""/history: finished games, their deals and their records."""

"""What people can do with Adut: one package for each feature, which `setup` in its cog.py wires."""

# A feature comes after any that it uses.
FEATURES = (
    "table",  # The games' commands, the lobby, play, coming and going.
    "calls",  # Call me, and a lobby's call for players.
    "history",  # /history, and the records of finished games.
    "coach",  # Hint and Review.
    "learning",  # /rules, /help and the lessons.
    "league",  # /leaderboard, /stats, ratings and voiding.
    "weekly",  # The weekly post.
    "daily",  # /daily, its boards and its reminder.
    "nights",  # /night.
    "scorepad",  # /scorepad, for games with real cards.
    "me",  # A person's settings, export and deletion.
    "setup",  # /setup, and joining and leaving servers.
)

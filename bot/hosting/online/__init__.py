"""`adut doctor --online`: what only Discord can tell. With no gateway login, it is safe beside the bot."""

"""A folder for each game. Shared code is handed the games, and never imports one."""

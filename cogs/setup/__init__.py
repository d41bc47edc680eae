"""/setup, and the bot's joining and leaving of servers."""

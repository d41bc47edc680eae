"""/rules, /help and the lessons."""

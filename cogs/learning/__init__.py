"""/rules, /help and the guided deals."""

"""Gets layouts to Discord: interaction tokens, DMs, merged edits, the request budget and failures."""

"""The games' commands, the lobby, play, and coming and going."""

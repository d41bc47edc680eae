"""The weekly post of a server's standings."""

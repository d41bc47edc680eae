"""`make bench`: the real process under load, against a Discord on loopback. docs/speed.md has the method."""

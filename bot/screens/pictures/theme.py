"""What all pictures share. They are opaque, so they look the same on Discord's dark and light themes."""

# A phone shows about a third of this, where SMALL type is 11 pixels high.
WIDTH = 990
MARGIN = 36
LARGE, MEDIUM, SMALL = 54, 38, 32

FELT = "#12332b"
LINE = "#2f564b"
TEXT = "#f5f7f4"
MUTED = "#b4cbc2"
GOLD = "#ffd04d"

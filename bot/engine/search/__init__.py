"""The games' networks and searches are built from these parts, on numpy."""

"""Cards, moves and errors in words, in every language."""

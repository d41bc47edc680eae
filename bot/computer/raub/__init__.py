"""Computer players for Raub."""

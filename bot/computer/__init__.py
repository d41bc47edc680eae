"""Computer players. They are handed a seat's view and nothing else."""

"""Gets screens to Discord and keeps them up to date. It changes no table, and only reports what failed."""

"""Card nights: a sign-up, rounds at several tables, and a podium."""

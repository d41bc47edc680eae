"""These scripts fit the computer players' weights, from nothing and with fixed seeds."""

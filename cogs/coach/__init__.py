"""Hint and Review."""

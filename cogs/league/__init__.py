"""Leaderboards, ratings, titles and statistics, and a manager's voiding and download of results."""

"""What finished games add up to: results, ratings, leaderboards and statistics."""

"""The review of an attempt at the daily."""

from bot.engine.review import Decision, Review, Runner, mistakes_in
from cogs.daily.model.attempt import Attempt


async def review_attempt(attempt: Attempt, run: Runner) -> Review:
    """Each choice is judged in its deal's own match, and then shown as part of the daily."""
    shown = {
        Decision(view, move): Decision(attempt.shown(view, index), move)
        for index in range(len(attempt.log))
        for view, move in attempt.choices(index)
    }
    found = await mistakes_in(list(shown), attempt.daily.game.lowest_wins, run)
    return Review([one._replace(decision=shown[one.decision]) for one in found], len(shown), len(shown))

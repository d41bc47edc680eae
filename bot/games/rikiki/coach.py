"""Why one Rikiki move is better than another."""

from bot.engine.forecast import Forecast
from bot.games.rikiki.view import RikikiView
from bot.screens.reasons import GameCoach, by_bid, short_name
from bot.screens.wording import Wording


class RikikiCoach(GameCoach[RikikiView]):
    def by_tricks(self, words: Wording, view: RikikiView, advised: Forecast, other: Forecast) -> str | None:
        ours, theirs = _made(view, advised), _made(view, other)
        return by_bid(words, view.bidding, ours, theirs, short_name(words, view, other.move))


def _made(view: RikikiView, forecast: Forecast) -> float:
    assert view.seat is not None
    bid = forecast.move.number if view.bidding else view.bids[view.seat]
    return forecast.exactly(bid or 0)


COACH = RikikiCoach()

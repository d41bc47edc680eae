"""Why one Rikiki move is better than another."""

from bot.engine.forecast import Forecast
from bot.games.rikiki.view import RikikiView
from bot.screens.reasons import GameCoach, is_likelier, percent, short_name
from bot.screens.wording import Wording
from bot.text.language import N_

_BID = N_("Made {percent} of the time, {move} only {other}")
_CARD = N_("Bid made {percent} of the time, {other} with {move}")


class RikikiCoach(GameCoach[RikikiView]):
    def by_tricks(self, words: Wording, view: RikikiView, advised: Forecast, other: Forecast) -> str | None:
        ours, theirs = _made(view, advised), _made(view, other)
        if not is_likelier(ours, theirs):
            return None
        move = short_name(words, view, other.move)
        return words.t(
            _BID if view.bidding else _CARD, percent=percent(ours), other=percent(theirs), move=move
        )


def _made(view: RikikiView, forecast: Forecast) -> float:
    assert view.seat is not None
    bid = forecast.move.number if view.bidding else view.bids[view.seat]
    return forecast.exactly(bid or 0)


COACH = RikikiCoach()

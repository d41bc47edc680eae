"""Why one Ninety-Nine move is better than another."""

from bot.engine.forecast import Forecast
from bot.games.ninety_nine.rules import PREMIUMS, bid_of, is_made
from bot.games.ninety_nine.view import NinetyNineView
from bot.screens.reasons import GameCoach, by_bid, is_likelier, percent, short_name
from bot.screens.wording import Wording


class NinetyNineCoach(GameCoach[NinetyNineView]):
    def by_tricks(
        self, words: Wording, view: NinetyNineView, advised: Forecast, other: Forecast
    ) -> str | None:
        ours, theirs = _made(view, advised), _made(view, other)
        risk = PREMIUMS.get(advised.move.verb, 0) - PREMIUMS.get(other.move.verb, 0)
        t, move = words.t, short_name(words, view, other.move)
        if risk > 0 and is_likelier(ours, 1 - ours):
            return t("Made {percent} of the time: worth the risk", percent=percent(ours))
        if risk < 0 and is_likelier(1, theirs):
            return t("{move} fails {percent} of the time", move=move, percent=percent(1 - theirs))
        return by_bid(words, view.bidding, ours, theirs, move)


def _made(view: NinetyNineView, forecast: Forecast) -> float:
    bid = bid_of(forecast.move.cards if view.bidding else view.aside[view.seat or 0])
    return sum(share for tricks, share in enumerate(forecast.tricks) if is_made(bid, tricks))


COACH = NinetyNineCoach()

"""Why one move is better than another, in a line. Each game's folder has a `coach` module, with `COACH`.

The line stands under the advised move, so it names only the other one. It has about 40 letters on a phone.
"""

from abc import ABC, abstractmethod
from statistics import fmean
from typing import Any, Generic

from babel.numbers import format_decimal

from bot.engine.forecast import Forecast, Reason
from bot.engine.game import View, part_of
from bot.engine.moves import Move
from bot.screens.game import ViewT, move_words
from bot.screens.wording import Wording
from bot.text.language import N_, Translator

# Smaller gaps are no reason: they may be the play-outs' noise.
_LEAST_SHARE = 0.03
_LEAST_POINTS = 0.1
_LEAST_CHANCE = 0.01
_BID = N_("Made {percent} of the time, {move} only {other}")
_CARD = N_("Bid made {percent} of the time, {other} with {move}")


class GameCoach(ABC, Generic[ViewT]):
    lowest_wins = False

    @abstractmethod
    def by_tricks(self, words: Wording, view: ViewT, advised: Forecast, other: Forecast) -> str | None:
        """Gives the reason in the game's own terms, or None if the tricks do not speak for the advice."""


def coach_of(view: View[Any]) -> GameCoach[Any]:
    coach: GameCoach[Any] = part_of(view, "coach").COACH
    return coach


def why(words: Wording, view: View[Any], reason: Reason) -> str:
    if reason.advised[1:] == reason.other[1:]:
        return words.t("{move} came out the same.", move=short_name(words, view, reason.other.move))
    return coach_of(view).by_tricks(words, view, *reason) or _by_points(words, view, *reason)


def short_name(words: Wording, view: View[Any], move: Move) -> str:
    """A card to play goes by its face alone, as on its button."""
    return words.cards(move.cards) if move.verb == "play" else move_words(words, view, move)


def percent(share: float) -> str:
    """0 and 100 are kept for what never or always happened."""
    whole = round(100 * share)
    # The sign stays out of the catalogues, where Babel would take "% o" for a placeholder.
    return f"{whole if round(share, 9) in (0, 1) else min(max(whole, 1), 99)}%"


def is_likelier(share: float, than: float) -> bool:
    return share - than >= _LEAST_SHARE


def by_bid(words: Wording, is_bidding: bool, made: float, made_otherwise: float, move: str) -> str | None:
    """Compares how often an exact bid is made after the advice, and after the other `move`."""
    if not is_likelier(made, made_otherwise):
        return None
    return words.t(
        _BID if is_bidding else _CARD, percent=percent(made), other=percent(made_otherwise), move=move
    )


def _by_points(words: Wording, view: View[Any], advised: Forecast, other: Forecast) -> str:
    assert view.seat is not None
    t, seat, move = words.t, view.seat, short_name(words, view, other.move)
    better = -1 if coach_of(view).lowest_wins else 1
    ours, theirs = advised.scores[seat], other.scores[seat]
    own = {"points": _points(t, ours), "other": _points(t, theirs), "move": move}
    if better * (ours - theirs) >= _LEAST_POINTS:
        return t("Averages {points} points, {other} with {move}", **own)
    if advised.wins is not None and other.wins is not None and advised.wins - other.wins > _LEAST_CHANCE:
        chances = {"percent": percent(advised.wins), "other": percent(other.wins), "move": move}
        return t("Chance to win: {percent}, {other} with {move}", **chances)
    if advised.wins is not None or advised.lead is not None:
        ours, theirs = (fmean(one.scores[:seat] + one.scores[seat + 1 :]) for one in (advised, other))
        if better * (theirs - ours) >= _LEAST_POINTS:
            rivals = {"points": _points(t, ours), "other": _points(t, theirs), "move": move}
            return t("Others average {points}, {other} with {move}", **rivals)
    return t("Close call: {points} points, {other} with {move}", **own)


def _points(t: Translator, points: float) -> str:
    return format_decimal(points, "+0.0;−0.0", t.language) if round(points, 1) else "0"

"""Why one Raub move is better than another."""

from bot.engine.forecast import Forecast
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import Role
from bot.games.raub.view import Phase, RaubView
from bot.screens.reasons import GameCoach, is_likelier, percent, short_name
from bot.screens.wording import Wording

# A call that succeeds or fails less often than this is right or wrong for another reason: the points.
_OFTEN_SUCCEEDS = 0.5
_OFTEN_FAILS = 0.4


class RaubCoach(GameCoach[RaubView]):
    lowest_wins = True

    def by_tricks(self, words: Wording, view: RaubView, advised: Forecast, other: Forecast) -> str | None:
        if view.phase in (Phase.RAUB, Phase.ACCEPT):
            return _on_declaring(words, view, advised, other)
        if view.phase is Phase.FOLLOW:
            return _on_staying_in(words, view, advised, other)
        return None if view.phase is Phase.TURN_OR_REFA else _on_cards(words, view, advised, other)


def _on_declaring(words: Wording, view: RaubView, advised: Forecast, other: Forecast) -> str | None:
    if advised.move.verb in ("raub", "accept"):
        if (succeeds := advised.at_least(2)) >= _OFTEN_SUCCEEDS:
            return words.t("Gets the 2 tricks {percent} of the time", percent=percent(succeeds))
    elif (fails := 1 - other.at_least(2)) >= _OFTEN_FAILS:
        move = short_name(words, view, other.move)
        return words.t("{move} misses 2 tricks {percent} of the time", move=move, percent=percent(fails))
    return None


def _on_staying_in(words: Wording, view: RaubView, advised: Forecast, other: Forecast) -> str | None:
    if advised.move.verb == "follow":
        if (succeeds := advised.at_least(1)) >= _OFTEN_SUCCEEDS:
            return words.t("Takes a trick {percent} of the time", percent=percent(succeeds))
    elif (fails := other.exactly(0)) >= _OFTEN_FAILS:
        move = short_name(words, view, other.move)
        return words.t("{move} takes no trick {percent} of the time", move=move, percent=percent(fails))
    return None


def _on_cards(words: Wording, view: RaubView, advised: Forecast, other: Forecast) -> str | None:
    """Compares the two moves at the lowest useful number of tricks that the advice reaches more often."""
    assert view.seat is not None
    needed = 2 if view.roles[view.seat] is Role.DECLARER and not view.muss else 1
    for tricks in range(needed, HAND_SIZE + 1):
        ours, theirs = advised.at_least(tricks), other.at_least(tricks)
        if is_likelier(ours, theirs):
            return words.t.plural(
                "{count}+ trick {percent} of the time, {other} with {move}",
                "{count}+ tricks {percent} of the time, {other} with {move}",
                tricks,
                percent=percent(ours),
                other=percent(theirs),
                move=short_name(words, view, other.move),
            )
    return None


COACH = RaubCoach()

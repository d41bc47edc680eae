"""Why a move is advised: a fact of the position, then at most one comparison with another move.

Each game's folder has a `coach` module, with `COACH`. A reason stands under the advised move, so it names
only the other one.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from babel.numbers import format_decimal

from bot.engine.cards import Card, suit_of
from bot.engine.forecast import Forecast, Reason
from bot.engine.game import View, part_of
from bot.engine.moves import Move
from bot.engine.tricks import leading
from bot.screens.card_facts import higher_in_suit
from bot.screens.game import ViewT, panel_of
from bot.screens.wording import Wording
from bot.text.language import N_, Translator

# Smaller gaps are no reason: they may be the play-outs' noise.
_LEAST_SHARE = 0.03
_LEAST_CHANCE = 0.015
_BID = N_("You would make it {percent} of the time, and {move} {other}.")
_CARD = N_("It makes your bid {percent} of the time, and {move} {other}.")


class GameCoach(ABC, Generic[ViewT]):
    least_points: float
    """Two moves whose averages lie closer than this are as good as each other."""

    @abstractmethod
    def cards_out(self, view: ViewT) -> Sequence[Card]:
        """Returns the cards that the seat cannot rule out of the others' hands."""

    @abstractmethod
    def fact(self, words: Wording, view: ViewT, move: Move, other: Move | None) -> str | None:
        """Says what speaks for the move rather than the other, and is true however the unseen cards lie.

        There is no other move to tell it from if the two are as good.
        """

    @abstractmethod
    def call_name(self, words: Wording, view: ViewT, move: Move, advised: Move) -> str:
        """Names any move but a card played, as a noun that tells it from the advised one."""

    @abstractmethod
    def by_tricks(self, words: Wording, view: ViewT, reason: Reason, other: str) -> str | None:
        """Compares in the game's own terms, or gives None if the tricks do not speak for the advice."""

    def warning(self, words: Wording, view: ViewT, reason: Reason, other: str) -> str | None:
        """Names a risk of the other move that the play-outs' points leave out."""
        return None


def why(words: Wording, view: View[Any], reason: Reason, *, is_mistake: bool = False) -> str:
    """A mistake is shown with its cost, so its reason neither prices it again nor calls it as good."""
    coach: GameCoach[Any] = part_of(view, "coach").COACH
    advised, move = reason.advised.move, reason.other.move
    other = words.cards(move.cards) if move.verb == "play" else coach.call_name(words, view, move, advised)
    rival = None
    if _are_equivalent(view, coach.cards_out(view), advised, move):
        compared = None if is_mistake else words.t("{move} is just as good.", move=other)
    elif warning := coach.warning(words, view, reason, other):
        rival, compared = move, warning
    elif not is_mistake and _gap(view, coach, reason).is_close:
        compared = words.t("{move} is about as good.", move=other)
    else:
        rival, compared = move, _by_play_outs(words, view, coach, reason, other, is_mistake)
    sentences = [*filter(None, [coach.fact(words, view, advised, rival), compared])]
    said = sentences or [words.t("The strong computer prefers it to {move}.", move=other)]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in said)


def percent(share: float) -> str:
    """0 and 100 are kept for what never or always happened."""
    whole = round(100 * share)
    # The sign stays out of the catalogues, where Babel would take "% o" for a placeholder.
    return f"{whole if round(share, 9) in (0, 1) else min(max(whole, 1), 99)}%"


def is_likelier(share: float, than: float) -> bool:
    return share - than >= _LEAST_SHARE


def shares(t: Translator, ours: float, theirs: float) -> dict[str, str]:
    """Fills {percent} and {other} in a sentence that sets a share against a smaller one."""
    other = t("only {percent}", percent=percent(theirs)) if theirs >= 0.01 else t("hardly ever")
    return {"percent": percent(ours), "other": other}


def by_bid(t: Translator, is_bidding: bool, made: float, made_otherwise: float, other: str) -> str | None:
    """Compares how often an exact bid is made after the advice, and after the other move."""
    if not is_likelier(made, made_otherwise):
        return None
    return t(_BID if is_bidding else _CARD, move=other, **shares(t, made, made_otherwise))


def _are_equivalent(view: View[Any], out: Sequence[Card], one: Move, other: Move) -> bool:
    """Cards of a suit are equivalent if no card that they could meet lies between them."""
    rivals = [*out, leading(view.trick, view.trumps)[1]] if view.trick else out

    def effect(move: Move) -> object:
        ranks = sorted((suit_of(card), len(higher_in_suit(card, rivals))) for card in move.cards)
        return move.verb, move.number, ranks

    return effect(one) == effect(other)


class _Gap(NamedTuple):
    """Holds by how much the advice did better in the play-outs."""

    points: float
    lead: float
    wins: float
    is_clear: bool
    is_close: bool


def _gap(view: View[Any], coach: GameCoach[Any], reason: Reason) -> _Gap:
    (ours, theirs), least = reason, coach.least_points
    points = _own_points(view, ours) - _own_points(view, theirs)
    lead = points if ours.lead is None or theirs.lead is None else ours.lead - theirs.lead
    wins = (ours.wins or 0) - (theirs.wins or 0)
    # This is the gain in whatever the search plays for, where 1 is the least that counts.
    gain = lead / least if ours.wins is None else wins / _LEAST_CHANCE
    is_clear = gain >= 1 or (gain >= 0 and points >= least)
    return _Gap(points, lead, wins, is_clear, is_close=abs(gain) < 1 and abs(points) < least)


def _by_play_outs(
    words: Wording, view: View[Any], coach: GameCoach[Any], reason: Reason, other: str, is_mistake: bool
) -> str | None:
    """Says nothing if these play-outs, unlike the search's own, prefer the other move."""
    t, (ours, theirs), least = words.t, reason, coach.least_points
    points, lead, wins, is_clear, _ = _gap(view, coach, reason)
    if not (is_mistake or is_clear):
        return None
    if by_tricks := coach.by_tricks(words, view, reason, other):
        return by_tricks
    if points >= least and not is_mistake:
        return t("On average, {move} is {points} points worse.", move=other, points=_tenths(t, points))
    if wins >= _LEAST_CHANCE:
        chances = shares(t, ours.wins or 0, theirs.wins or 0)
        return t("It wins you the game {percent} of the time, and {move} {other}.", move=other, **chances)
    if is_mistake:
        return None
    return t(
        "On average, {move} lets the others gain {points} points on you.", move=other, points=_tenths(t, lead)
    )


def _own_points(view: View[Any], forecast: Forecast) -> float:
    """More is better, in every game."""
    points = forecast.scores[view.seat or 0]
    return -points if panel_of(view).lowest_wins else points


def _tenths(t: Translator, points: float) -> str:
    return format_decimal(points, "0.0", t.language)

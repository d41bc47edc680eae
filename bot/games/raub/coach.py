"""Why one Raub move is better than another."""

from collections import Counter

from bot.engine.cards import PACK_32, Card, sorted_hand, suit_of
from bot.engine.forecast import Reason
from bot.engine.knowledge import history
from bot.engine.moves import Move
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import Role, score
from bot.games.raub.view import Phase, RaubView
from bot.screens.card_facts import CardFacts, higher_in_suit
from bot.screens.hand_facts import is_strong, kept_instead, strengths, weakness
from bot.screens.reasons import GameCoach, is_likelier, percent, shares
from bot.screens.wording import Wording
from bot.text.language import N_, Translator

_NAMES = {
    "raub": N_("a Raub"),
    "look": N_("looking first"),
    "accept": N_("accepting"),
    "pass": N_("passing"),
    "turn": N_("a third card"),
    "refa": N_("a Refa"),
    "follow": N_("staying in"),
    "fold": N_("folding"),
    "exchange": N_("exchanging {cards}"),
    "discard": N_("giving up {cards}"),
}
# A call that succeeds or fails less often than this is right or wrong for another reason: the points.
_OFTEN = 0.5


class RaubCoach(GameCoach[RaubView]):
    least_points = 0.1

    def cards_out(self, view: RaubView) -> list[Card]:
        goes_to_another = (view.muss or view.robbed) and view.seat != view.dealer
        played = (card for _, (_, card) in history(view))
        gone = {*view.hand, *view.discards, *played, *(() if goes_to_another else view.turned)}
        return [card for card in PACK_32 if card not in gone]

    def fact(self, words: Wording, view: RaubView, move: Move, other: Move | None) -> str | None:
        trumps, out = suit_of(view.turned[-1]), self.cards_out(view)
        match move.verb:
            case "play":
                is_last = len(view.trick) == view.players - view.roles.count(Role.FOLDED) - 1
                facts = CardFacts(words, view, out, is_last)
                return facts.telling(move.cards[0], other.cards[0] if other else None)
            case "raub" | "look":
                return _on_robbing(words, view.turned[0], move)
            case "turn" | "refa":
                longest = max(Counter(map(suit_of, view.hand)).values())
                return words.t.plural(
                    "Your longest suit has {count} card.", "Your longest suit has {count} cards.", longest
                )
            case "discard" | "exchange":
                return _on_giving_up(words, view, move, other, out)
        return (weakness if move.verb in ("pass", "fold") else strengths)(words, view.hand, trumps, out)

    def call_name(self, words: Wording, view: RaubView, move: Move, advised: Move) -> str:
        if move == Move("exchange"):
            return words.t("keeping all")
        return words.t(_NAMES[move.verb], cards=words.cards(sorted_hand(move.cards)))

    def by_tricks(self, words: Wording, view: RaubView, reason: Reason, other: str) -> str | None:
        if view.phase in (Phase.RAUB, Phase.ACCEPT):
            return _on_declaring(words.t, reason, other)
        if view.phase is Phase.FOLLOW:
            return _on_staying_in(words.t, view, reason)
        return None if view.phase is Phase.TURN_OR_REFA else _on_cards(words.t, view, reason, other)


def _on_robbing(words: Wording, turned: Card, move: Move) -> str:
    t, card, higher = words.t, words.card(turned), len(higher_in_suit(turned, PACK_32))
    if move.verb == "raub":
        said = N_("You get {card} as a trump.") if higher else N_("You get {card}, the top trump.")
        return t(said, card=card)
    if not higher:
        return t("After looking, you can still pass.")
    return t.plural(
        "{count} trump is higher than {card}.", "{count} trumps are higher than {card}.", higher, card=card
    )


def _on_giving_up(
    words: Wording, view: RaubView, move: Move, other: Move | None, out: list[Card]
) -> str | None:
    trumps, kept = suit_of(view.turned[-1]), tuple(card for card in view.hand if card not in move.cards)
    if other:
        keeps_strength = any(is_strong(card, trumps) for card in other.cards if card in kept)
        if len(move.cards) > len(other.cards) and not keeps_strength:
            return words.t("It draws more new cards.")
        return kept_instead(words, move.cards, other.cards)
    if not kept:
        return weakness(words, view.hand, trumps, out)
    gained = view.turned[:1] if move.verb == "discard" else ()
    return strengths(words, (*kept, *gained), trumps, out, is_kept=bool(move.cards))


def _on_declaring(t: Translator, reason: Reason, other: str) -> str | None:
    if reason.advised.move.verb in ("raub", "accept"):
        if (succeeds := reason.advised.at_least(2)) >= _OFTEN:
            return t("You would get your 2 tricks {percent} of the time.", percent=percent(succeeds))
    elif (fails := 1 - reason.other.at_least(2)) >= _OFTEN:
        return t(
            "{move} leaves you short of 2 tricks {percent} of the time.", move=other, percent=percent(fails)
        )
    return None


def _on_staying_in(t: Translator, view: RaubView, reason: Reason) -> str | None:
    if reason.advised.move.verb == "follow":
        if (succeeds := reason.advised.at_least(1)) >= _OFTEN:
            return t("You would take a trick {percent} of the time.", percent=percent(succeeds))
    elif (fails := reason.other.exactly(0)) >= _OFTEN:
        return t(
            "If you stay in, you pay {points} points {percent} of the time.",
            points=score(Role.FOLLOWER, 0, doubled=view.doubled),
            percent=percent(fails),
        )
    return None


def _on_cards(t: Translator, view: RaubView, reason: Reason, other: str) -> str | None:
    """Compares the two moves at the lowest useful number of tricks that the advice reaches more often."""
    assert view.seat is not None
    needed = 2 if view.roles[view.seat] is Role.DECLARER and not view.muss else 1
    for tricks in range(needed, HAND_SIZE + 1):
        ours, theirs = reason.advised.at_least(tricks), reason.other.at_least(tricks)
        if not is_likelier(ours, theirs):
            continue
        figures = {"move": other, **shares(t, ours, theirs)}
        if tricks == needed:
            return t.plural(
                "It gets you the {count} trick you need {percent} of the time, and {move} {other}.",
                "It gets you the {count} tricks you need {percent} of the time, and {move} {other}.",
                tricks,
                **figures,
            )
        return t.plural(
            "It gets you to {count} trick {percent} of the time, and {move} {other}.",
            "It gets you to {count} tricks {percent} of the time, and {move} {other}.",
            tricks,
            **figures,
        )
    return None


COACH = RaubCoach()

"""Raub's part of a player's panel and of the table message."""

from bot.engine.cards import Hand, sorted_hand, suit_of
from bot.engine.moves import Move
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import RaubResult, Role, score
from bot.games.raub.view import Phase, RaubView
from bot.screens.game import Choice, GamePanel
from bot.screens.layout import Style, dotted, small
from bot.screens.wording import Wording
from bot.text.language import N_, Translator
from bot.text.numbers import signed

_LABELS = {
    "raub": "Raub",
    "look": N_("Look at my hand"),
    "accept": N_("Accept"),
    "pass": N_("Pass"),
    "turn": N_("Turn a third card"),
    "refa": "Refa",
    "follow": N_("Follow"),
    "fold": N_("Fold"),
    "exchange": N_("Exchange {cards}"),
    "discard": N_("Discard {cards}"),
}
_PROMPTS = {
    Phase.RAUB: N_("Rob {card} blind?"),
    Phase.ACCEPT: N_("Accept {card} as trumps?"),
    Phase.TURN_OR_REFA: N_("A third card, or Refa?"),
    Phase.FOLLOW: N_("Follow or fold?"),
    Phase.EXCHANGE: N_("Pick cards to exchange."),
    Phase.DISCARD: N_("Discard a card for {card}."),
}
_ROLES = {Role.DECLARER: N_("declarer"), Role.FOLLOWER: N_("follows"), Role.FOLDED: N_("folded")}
_CROWN = "👑"


class RaubPanel(GamePanel[RaubView, RaubResult]):
    def blurb(self, t: Translator) -> str:
        return t("Four cards each. Tricks count your score down, and the first to zero wins.")

    def deal_title(self, words: Wording, view: RaubView) -> str:
        return words.t("Deal {number}", number=view.standing.deal_number)

    def facts(self, words: Wording, view: RaubView) -> list[str | None]:
        t, last = words.t, view.turned[-1]
        card, suit = words.card(last), words.suit_name(suit_of(last))
        if view.trumps:
            headline = t("Trumps: {card} **{suit}**", card=card, suit=suit)
        elif view.phase is Phase.TURN_OR_REFA:
            headline = t("Refused: {cards}", cards=words.cards(view.turned))
        else:
            headline = t("Turned: {card} **{suit}**", card=card, suit=suit)
        is_double = view.doubled if view.trumps else view.refas > 0
        return [dotted(headline, t("**double**") if is_double else None)]

    def moment(self, words: Wording, view: RaubView) -> str | None:
        if view.trick or view.tricks:
            return None
        if view.muss:
            return "⚡ **Muss!** " + words.t("A seven: everyone plays.")
        return (
            "💰 **Raub!** " + words.t("{name} robs blind.", name=words.names[view.dealer])
            if view.robbed
            else None
        )

    def seat_status(self, words: Wording, view: RaubView, seat: int) -> str | None:
        t, role, exchanged = words.t, view.roles[seat], view.exchanged[seat]
        if role is None:
            return t("passed") if seat in view.passed and not view.trumps else None
        if view.tricks and role is not Role.FOLDED:
            status = t("took **{taken}**", taken=view.taken[seat])
        else:
            status = t(_ROLES[role]) if exchanged is None else t("drew {number}", number=exchanged)
        return f"{_CROWN} {status}" if role is Role.DECLARER else status

    def progress(self, words: Wording, view: RaubView) -> list[str]:
        if view.muss or not view.trumps:
            return []
        t, declarer = words.t, view.roles.index(Role.DECLARER)
        followers = view.roles.count(Role.FOLLOWER)
        return [f"{_CROWN} {words.names[declarer]}", t("Following: {number}", number=followers)]

    def prompt(self, words: Wording, view: RaubView) -> str:
        return words.t(_PROMPTS[view.phase], card=words.card(view.turned[-1]))

    def stakes(self, words: Wording, view: RaubView) -> list[str | None]:
        t = words.t
        role = None if view.seat is None else view.roles[view.seat]
        if role is Role.FOLDED:
            return [t("You folded, and score nothing in this deal.")]
        if role:
            return _need(t, view, role)
        if view.phase is Phase.FOLLOW:
            return [t("If you follow, you need **1 trick**."), _risk(t, view, Role.FOLLOWER, 0, view.doubled)]
        if len(view.legal) < 2:
            return []
        if view.phase is Phase.TURN_OR_REFA and view.standing.separate_deals:
            return [t("Refa throws the deal in: nobody scores.")]
        if view.phase is Phase.TURN_OR_REFA:
            return [t("Refa throws the deal in, and doubles a later one.")]
        need = (
            t("If you rob, you need **2 tricks**.")
            if view.phase is Phase.RAUB
            else t("If you accept, you need **2 tricks**.")
        )
        return [need, _risk(t, view, Role.DECLARER, 0, view.refas > 0)]

    def shows_card_buttons(self, view: RaubView) -> bool:
        return view.phase is Phase.PLAY and view.seat is not None and view.roles[view.seat] is not Role.FOLDED

    def hand(self, words: Wording, view: RaubView) -> str | None:
        if view.phase is Phase.RAUB and view.seat == view.dealer:
            return "## " + " ".join([words.faces.back()] * HAND_SIZE)
        return super().hand(words, view)

    def choices(self, words: Wording, view: RaubView, picked: Hand) -> list[list[Choice]]:
        t = words.t
        if view.phase is Phase.DISCARD:
            return [
                [Choice(Move("discard", (card,)), card=card, style=Style.secondary) for card in view.hand]
            ]
        if view.phase is not Phase.EXCHANGE:
            styles = (Style.primary, Style.secondary)
            return [
                [
                    Choice(move, t(_LABELS[move.verb]), style=style)
                    for move, style in zip(view.legal, styles, strict=False)
                ]
            ]
        has_room = len(picked) < view.stock_size
        cards = [
            Choice(None, "✕", card, Style.danger)
            if card in picked
            else Choice(None, "", card, Style.secondary, has_room)
            for card in view.hand
        ]
        confirm = (
            Choice(Move("exchange", tuple(sorted(picked))), t("Exchange {number}", number=len(picked)))
            if picked
            else Choice(None, t("Exchange"), enabled=False)
        )
        return [cards, [confirm, Choice(Move("exchange"), t("Keep all"), style=Style.secondary)]]

    def caveat(self, words: Wording, view: RaubView) -> str | None:
        if view.phase is not Phase.EXCHANGE:
            return None
        if view.stock_size < HAND_SIZE:
            return words.t.plural(
                "The stock holds only {count} card.", "The stock holds only {count} cards.", view.stock_size
            )
        if (view.muss or view.robbed) and view.seat == view.dealer:
            return words.t("Afterwards you swap one more card for {card}.", card=words.card(view.turned[0]))
        return None

    def outcome(self, words: Wording, result: RaubResult, seat: int) -> str | None:
        t, role = words.t, result.roles[seat]
        if role is None or role is Role.FOLDED:
            return role and t(_ROLES[role])
        tricks = t("took {taken}", taken=result.tricks[seat])
        return dotted(
            f"{_CROWN} {tricks}" if role is Role.DECLARER else tricks, f"**{signed(result.scores[seat])}**"
        )

    def remark(self, words: Wording, result: RaubResult) -> str | None:
        if result.thrown_in:
            return "🔁 **Refa!** " + words.t("Nobody wanted that deal.")
        return words.t("That deal counted double.") if result.doubled else None

    def move(self, words: Wording, view: RaubView, move: Move) -> str:
        if move == Move("exchange"):
            return words.t("Keep all")
        return words.t(_LABELS[move.verb], cards=words.cards(sorted_hand(move.cards)))


def _tricks_needed(view: RaubView, role: Role) -> int:
    return 2 if role is Role.DECLARER and not view.muss else 1


def _need(t: Translator, view: RaubView, role: Role) -> list[str | None]:
    taken = view.taken[view.seat or 0]
    missing = _tricks_needed(view, role) - taken
    if missing <= 0:
        points = -score(role, taken, muss=view.muss, doubled=view.doubled)
        return [t("You are safe: **{points} off** your score so far.", points=points)]
    if missing > HAND_SIZE - len(view.tricks):
        return [t("You can no longer take 2 tricks.")]
    need = t.plural("You need **{count} more trick**.", "You need **{count} more tricks**.", missing)
    return [need, _risk(t, view, role, taken, view.doubled)]


def _risk(t: Translator, view: RaubView, role: Role, taken: int, doubled: bool) -> str | None:
    misses = range(taken, _tricks_needed(view, role))
    penalties = sorted(score(role, tricks, muss=view.muss, doubled=doubled) for tricks in misses)
    penalty = t.alternatives(map(str, penalties))
    return small(
        t("Each trick is then {points} off. Too few adds {penalty}.", points=1 + doubled, penalty=penalty)
    )


PANEL = RaubPanel()

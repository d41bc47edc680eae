"""Raub's part of a player's panel and of the table message."""

from bot.engine.cards import Hand, sorted_hand, suit_of
from bot.engine.moves import Move
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import RaubResult, Role, score
from bot.games.raub.view import Phase, RaubView
from bot.screens.deal import plays_first, turned_trumps
from bot.screens.game import GamePanel, MoveButton, SeatOutcome, cards_to_pick
from bot.screens.layout import Style, dotted, small
from bot.screens.wording import Wording, side_by_side
from bot.text.language import N_, Translator

_LABELS = {
    "raub": "Raub",
    "look": N_("Look first"),
    "accept": N_("Accept"),
    "pass": N_("Pass"),
    "turn": N_("Third card"),
    "refa": "Refa",
    "follow": N_("Stay in"),
    "fold": N_("Fold"),
    "exchange": N_("Exchange {cards}"),
    "discard": N_("Give up {cards}"),
}
_PROMPTS = {
    Phase.RAUB: N_("Raub, or look first?"),
    Phase.ACCEPT: N_("Accept, or pass?"),
    Phase.TURN_OR_REFA: N_("A third card, or Refa?"),
    Phase.FOLLOW: N_("Stay in, or fold?"),
    Phase.EXCHANGE: N_("Tap cards to exchange."),
    Phase.DISCARD: N_("Give up a card for {card}."),
}


class RaubPanel(GamePanel[RaubView, RaubResult]):
    lowest_wins = True

    def blurb(self, t: Translator) -> str:
        return t("Four cards each. Tricks count your score down, and the first to zero wins.")

    def points_heading(self, t: Translator, view: RaubView) -> str:
        return t("Points (lowest is best)") if view.standing.separate_deals else t("Points (first to 0 wins)")

    def is_in_play(self, view: RaubView) -> bool:
        return view.phase in (Phase.PLAY, Phase.OVER)

    def facts(self, words: Wording, view: RaubView) -> list[str | None]:
        double = (
            words.t("This deal counts **double**, as one was thrown in (Refa).") if _is_double(view) else None
        )
        return [*(_contract(words, view) if view.trumps else _offer(words, view)), double]

    def seat_status(self, words: Wording, view: RaubView, seat: int) -> str | None:
        took = words.t.plural("took {count} trick", "took {count} tricks", view.taken[seat])
        return words.t("folded") if view.roles[seat] is Role.FOLDED else took

    def prompt(self, words: Wording, view: RaubView) -> str:
        return words.t(_PROMPTS[view.phase], card=words.card(view.turned[-1]))

    def stakes(self, words: Wording, view: RaubView, picked: Hand) -> list[str | None]:
        t, role = words.t, None if view.seat is None else view.roles[view.seat]
        if role is Role.FOLDED:
            return [t("You folded, so your points stay as they are.")]
        if role:
            return [*_exchange_notes(words, view, picked), *_need(t, view, role)]
        if view.phase is Phase.FOLLOW:
            risk, may_fold = _risk(t, view, Role.FOLLOWER), len(view.legal) != 1
            return [
                t("If you stay in, you need **1 trick**."),
                small(f"{risk} {t('Folding costs nothing.')}" if may_fold else risk),
            ]
        if len(view.legal) < 2:
            return []
        if view.phase is Phase.TURN_OR_REFA and view.standing.separate_deals:
            return [t("**Refa** throws this deal in, and nobody scores.")]
        if view.phase is Phase.TURN_OR_REFA:
            return [t("**Refa** throws this deal in: nobody scores, and a later deal counts double.")]
        terms = (
            N_(
                "**Raub:** without looking, you make {suit} trumps, and get {card} for a card of your "
                "choice. You play first and need **2 tricks**."
            )
            if view.phase is Phase.RAUB
            else N_("If you accept {suit} as trumps, you play first and need **2 tricks**.")
        )
        turned, later = view.turned[-1], t("**Look first:** you may still accept or pass, after the others.")
        return [
            t(terms, suit=words.suit_name(suit_of(turned)), card=words.card(turned)),
            small(_risk(t, view, Role.DECLARER)),
            small(later) if view.phase is Phase.RAUB else None,
        ]

    def shows_card_buttons(self, view: RaubView) -> bool:
        return view.phase is Phase.PLAY and view.seat is not None and view.roles[view.seat] is not Role.FOLDED

    def hand(self, words: Wording, view: RaubView) -> str | None:
        if view.phase is Phase.RAUB and view.seat == view.dealer:
            return words.t("Your hand: {cards}", cards=" ".join([words.faces.back()] * HAND_SIZE))
        return super().hand(words, view)

    def choices(self, words: Wording, view: RaubView, picked: Hand) -> list[list[MoveButton]]:
        t = words.t
        if view.phase is Phase.DISCARD:
            return [[MoveButton(Move("discard", (card,)), card=card) for card in view.hand]]
        if view.phase is not Phase.EXCHANGE:
            return [[MoveButton(move, t(_LABELS[move.verb])) for move in view.legal]]
        exchange = Move("exchange", tuple(sorted(picked))) if 0 < len(picked) <= view.stock_size else None
        keep = MoveButton(Move("exchange"), t("Keep all"), style=Style.secondary if picked else Style.primary)
        return [cards_to_pick(view.hand, picked), [MoveButton(exchange, t("Exchange")), keep]]

    def outcome(self, words: Wording, result: RaubResult, seat: int) -> SeatOutcome | None:
        t, role, change = words.t, result.roles[seat], result.scores[seat]
        if role is None or role is Role.FOLDED:
            return SeatOutcome(None, t("folded")) if role else None
        if change < 0:
            points = _points_off(t, -change)
        else:
            points = t.plural("{count} penalty point", "{count} penalty points", change)
        is_short = role is Role.DECLARER and result.tricks[seat] == 1 and change > 0
        what = t("only 1 trick") if is_short else _tricks(t, result.tricks[seat])
        return SeatOutcome(change < 0, what, points)

    def remark(self, words: Wording, result: RaubResult) -> str | None:
        t = words.t
        if result.thrown_in:
            return t("**Refa:** all passed, so the deal was thrown in and nobody scored.")
        remarks = [
            t("**Muss:** a seven was turned, so nobody could fold.") if result.muss else None,
            t("After a **Refa** (a deal thrown in), it counted double.") if result.doubled else None,
            t(
                "The others folded, so {name} got all 4 tricks.",
                name=words.names[result.roles.index(Role.DECLARER)],
            )
            if Role.FOLLOWER not in result.roles
            else None,
        ]
        return small(" ".join(filter(None, remarks)))

    def move(self, words: Wording, view: RaubView, move: Move) -> str:
        if move == Move("exchange"):
            return words.t("Keep all")
        return words.t(_LABELS[move.verb], cards=words.cards(sorted_hand(move.cards)))


def _offer(words: Wording, view: RaubView) -> list[str | None]:
    """Says what is on offer while trumps are still to be chosen."""
    t, (*refused, last) = words.t, view.turned
    dealer = t("Dealer: {name}", name=words.who(view.dealer, view.seat))
    if view.phase is Phase.TURN_OR_REFA:
        return [t("All refused {cards} as trumps.", cards=words.cards(view.turned)), small(dealer)]
    passed = t("Passed: {names}", names=words.listing(view.passed, view.seat)) if view.passed else None
    before = t("Refused before: {cards}", cards=words.cards(refused)) if refused else None
    offered = t(
        "Offered as trumps: {card} **{suit}**", card=words.card(last), suit=words.suit_name(suit_of(last))
    )
    return [offered, small(dotted(dealer, passed, before))]


def _contract(words: Wording, view: RaubView) -> list[str | None]:
    """Says what is trumps, who chose them, and who plays against that seat."""
    t, turned, declarer = words.t, view.turned[-1], view.roles.index(Role.DECLARER)
    is_taken = (view.muss or view.robbed) and view.phase in (Phase.PLAY, Phase.OVER)
    trumps = (
        t("Trumps: **{suit}**", suit=words.suit(suit_of(turned)))
        if is_taken
        else turned_trumps(words, turned)
    )
    if view.muss:
        chosen = t("**Muss:** a seven was turned, so nobody may fold.")
    elif declarer == view.seat:
        chosen = t("You chose trumps.")
    elif view.robbed and not (view.tricks or view.trick):
        chosen = t(
            "**Raub:** {name} chose trumps blind, gets the turned card and needs 2 tricks.",
            name=words.names[declarer],
        )
    else:
        chosen = t("{name} chose trumps, and needs 2 tricks.", name=words.names[declarer])
    if view.tricks or view.trick:
        return [trumps, small(chosen)]

    def those(role: Role, label: str) -> str | None:
        seats = [seat for seat, own in enumerate(view.roles) if own is role]
        is_news = seats and not view.muss and view.phase is not Phase.PLAY
        return t(label, names=words.listing(seats, view.seat)) if is_news else None

    first = None if view.phase is Phase.PLAY else plays_first(words, view, declarer)
    drawn = [
        f"{words.who(seat, view.seat)} " + t.plural("{count} card", "{count} cards", cards)
        for seat, cards in enumerate(view.exchanged)
        if cards is not None
    ]
    sides = dotted(those(Role.FOLLOWER, N_("Staying in: {names}")), those(Role.FOLDED, N_("Folded: {names}")))
    return [
        trumps,
        small(chosen) if view.phase is Phase.PLAY else chosen,
        small(" ".join(filter(None, [first, sides]))),
        small(t("Exchanged: {cards}", cards=side_by_side(drawn))) if drawn else None,
    ]


def _exchange_notes(words: Wording, view: RaubView, picked: Hand) -> list[str | None]:
    t = words.t
    if view.phase is not Phase.EXCHANGE or not view.legal:
        return []
    few = t.plural(
        "Only {count} card is left to draw.", "Only {count} cards are left to draw.", view.stock_size
    )
    then = t("Afterwards you give up a card of your choice for {card}.", card=words.card(view.turned[0]))
    return [
        t("To exchange: {cards}", cards=words.cards(sorted_hand(picked))) if picked else None,
        few if view.stock_size < HAND_SIZE else None,
        small(then) if (view.muss or view.robbed) and view.seat == view.dealer else None,
    ]


def _tricks(t: Translator, tricks: int) -> str:
    return t.plural("{count} trick", "{count} tricks", tricks) if tricks else t("no trick")


def _points_off(t: Translator, points: int) -> str:
    return t.plural("{count} point off", "{count} points off", points)


def _need(t: Translator, view: RaubView, role: Role) -> list[str | None]:
    taken = view.taken[view.seat or 0]
    missing = (2 if role is Role.DECLARER and not view.muss else 1) - taken
    if missing <= 0:
        off = -score(role, taken, muss=view.muss, doubled=view.doubled)
        return [
            t("You have enough tricks."),
            small(_gain(t, view) + " " + t("So far: {points}.", points=_points_off(t, off))),
        ]
    if missing > HAND_SIZE - len(view.tricks):
        return [t("You can no longer take 2 tricks."), small(_penalty(t, view, role))]
    need = (
        t("You need **1 more trick**.")
        if taken
        else t.plural(
            "You need **at least {count} trick**.", "You need **at least {count} tricks**.", missing
        )
    )
    return [need, small(_risk(t, view, role))]


def _is_double(view: RaubView) -> bool:
    return view.doubled if view.trumps else view.refas > 0


def _risk(t: Translator, view: RaubView, role: Role) -> str:
    return f"{_gain(t, view)} {_penalty(t, view, role)}"


def _gain(t: Translator, view: RaubView) -> str:
    return t.plural(
        "Each trick takes {count} point off your total.",
        "Each trick takes {count} points off your total.",
        1 + _is_double(view),
    )


def _penalty(t: Translator, view: RaubView, role: Role) -> str:
    none, one = (score(role, tricks, muss=view.muss, doubled=_is_double(view)) for tricks in (0, 1))
    if one < 0:
        return t("With no trick, you add {none} points instead.", none=none)
    return t("With only 1 trick you add {one} points instead, with none {none}.", one=one, none=none)


PANEL = RaubPanel()

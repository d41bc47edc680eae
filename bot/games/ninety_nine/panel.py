"""Ninety-Nine's part of a player's panel and of the table message."""

from bot.engine.cards import Hand, sorted_hand
from bot.engine.moves import Move
from bot.games.ninety_nine.rules import BID_CARDS, BID_VERBS, FIXED_DEALS, PREMIUMS, TARGET, bid_of
from bot.games.ninety_nine.scoring import NinetyNineResult
from bot.games.ninety_nine.view import NinetyNineView
from bot.games.ninety_nine.words import bid_number, premium_terms, suit_values
from bot.screens.game import Choice, GamePanel
from bot.screens.layout import Style, dotted, small
from bot.screens.wording import Wording
from bot.text.language import N_, Translator
from bot.text.numbers import signed

_OFFERS = {"declare": N_("Declare"), "reveal": N_("Reveal")}
_WON = N_("{name} wins the premium: {points}")
_LOST = N_("{name} misses: {points} to the others")
_PREMIUM = "📣"


class NinetyNinePanel(GamePanel[NinetyNineView, NinetyNineResult]):
    def blurb(self, t: Translator) -> str:
        return t("Lay three cards aside as a secret bid, then take exactly that many tricks.")

    def deal_title(self, words: Wording, view: NinetyNineView) -> str:
        t, number = words.t, view.standing.deal_number
        if view.rules.length == "fixed":
            return t("Deal {number} of {deals}", number=number, deals=FIXED_DEALS[view.players])
        return dotted(t("Deal {number}", number=number), t("to {points}", points=TARGET))

    def facts(self, words: Wording, view: NinetyNineView) -> list[str | None]:
        t = words.t
        trumps = (
            t("Trumps: **{suit}**", suit=words.suit(view.trumps)) if view.trumps else f"**{t('No trumps')}**"
        )
        if view.bidding:
            return [trumps, t("Worth: {values}", values=suit_values(words))]
        if not view.premium or view.premium.seat == view.seat:
            return [trumps]
        seat = view.premium.seat
        shown = f"{_PREMIUM} {words.names[seat]}: {words.cards(view.aside[seat])}"
        return [trumps, dotted(shown, t(_OFFERS[view.premium.verb])), words.cards(view.revealed)]

    def moment(self, words: Wording, view: NinetyNineView) -> str | None:
        if not view.premium or view.tricks or view.seat is None:
            return None
        if view.premium.seat != view.seat:
            return small(words.t("Your own offer does not stand.")) if view.offer else None
        shown = N_("Everyone sees your bid and hand.") if view.revealed else N_("Everyone sees your bid.")
        return f"{_PREMIUM} {words.t(shown)}"

    def seat_status(self, words: Wording, view: NinetyNineView, seat: int) -> str | None:
        t, aim = words.t, view.aim(seat)
        if view.bidding:
            return "✊ " + t("ready") if view.has_bid[seat] else None
        if aim is None:
            return t("took **{taken}**", taken=view.taken[seat])
        return t("**{taken}** of **{bid}**", taken=view.taken[seat], bid=aim)

    def progress(self, words: Wording, view: NinetyNineView) -> list[str]:
        return []

    def prompt(self, words: Wording, view: NinetyNineView) -> str:
        return words.t("Pick three cards.")

    def stakes(self, words: Wording, view: NinetyNineView) -> list[str | None]:
        if view.seat is None:
            return []
        # As one part, so that what a premium puts at stake is never left out.
        return [
            "\n".join(filter(None, [_own_bid(words, view, view.seat), small(_premium_stake(words, view))]))
        ]

    def terms(self, words: Wording, view: NinetyNineView, picked: Hand) -> str | None:
        if len(_chosen(view, picked)) != BID_CARDS:
            return None
        return "\n".join(filter(None, map(small, premium_terms(words.t))))

    def shows_card_buttons(self, view: NinetyNineView) -> bool:
        return not view.bidding

    def choices(self, words: Wording, view: NinetyNineView, picked: Hand) -> list[list[Choice]]:
        laid, chosen = view.aside[view.seat or 0], _chosen(view, picked)
        cards = [
            Choice(None, "✓", card, Style.primary)
            if card in chosen
            else Choice(None, "", card, Style.secondary, len(chosen) < BID_CARDS)
            for card in view.hand
        ]
        if len(chosen) != BID_CARDS:
            return [[*cards, Choice(None, _sum_so_far(chosen), style=Style.secondary, enabled=False)]]
        made = Move(view.offer or "bid", tuple(sorted(laid)))
        return [
            cards,
            [
                Choice(move, _label(words.t, view, move), style=_style(move, made))
                for move in (Move(verb, chosen) for verb in BID_VERBS)
            ],
        ]

    def outcome(self, words: Wording, result: NinetyNineResult, seat: int) -> str:
        tricks, points = f"{result.tricks[seat]}/{result.aim(seat)}", signed(result.scores[seat])
        return f"{words.cards(result.aside[seat])} {tricks} **{points}**"

    def remark(self, words: Wording, result: NinetyNineResult) -> str | None:
        if not (premium := result.premium):
            return None
        outcome = _WON if result.made[premium.seat] else _LOST
        return small(
            f"{_PREMIUM} " + words.t(outcome, name=words.names[premium.seat], points=signed(premium.worth))
        )

    def move(self, words: Wording, view: NinetyNineView, move: Move) -> str:
        return f"{_label(words.t, view, move)} {words.cards(sorted_hand(move.cards))}"


def _chosen(view: NinetyNineView, picked: Hand) -> Hand:
    """To change a bid, a tap takes one of its cards back or adds another."""
    return tuple(sorted({*picked} ^ {*view.aside[view.seat or 0]}))


def _label(t: Translator, view: NinetyNineView, move: Move) -> str:
    if move.verb in _OFFERS:
        return t(_OFFERS[move.verb])
    return t.within(
        "one of three buttons", "Bid {number}", number=bid_number(t, bid_of(move.cards), view.players)
    )


def _sum_so_far(chosen: Hand) -> str:
    values = [str(bid_of([card])) for card in sorted_hand(chosen)]
    return f"{' + '.join(values + ['▢'] * (BID_CARDS - len(chosen)))} = {bid_of(chosen)}"


def _style(move: Move, made: Move) -> Style:
    if move == made:
        return Style.success
    return Style.secondary if move.verb in PREMIUMS else Style.primary


def _own_bid(words: Wording, view: NinetyNineView, seat: int) -> str | None:
    t, bid, aim = words.t, view.bid(seat), view.aim(seat)
    if bid is None or aim is None:
        return None
    needed = aim - view.taken[seat]
    if view.bidding:
        state = t(_OFFERS[view.offer]) if view.offer else None
    elif not 0 <= needed <= view.tricks_left:
        state = t("missed")
    else:
        state = t("**{number} more**", number=needed) if needed else t("**no more**")
    number = bid_number(t, bid, view.players)
    return dotted(f"{words.cards(view.aside[seat])} {t('Your bid: **{number}**', number=number)}", state)


def _premium_stake(words: Wording, view: NinetyNineView) -> str | None:
    if not (premium := view.premium):
        return None
    if premium.seat == view.seat:
        return words.t("Premium: {points} to you, or to the others", points=signed(premium.worth))
    return words.t(
        "{points} to you if {name} misses", points=signed(premium.worth), name=words.names[premium.seat]
    )


PANEL = NinetyNinePanel()

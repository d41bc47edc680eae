"""Ninety-Nine's part of a player's panel and of the table message."""

from bot.engine.cards import Hand, sorted_hand
from bot.engine.moves import Move
from bot.games.ninety_nine.rules import (
    ALL_TRICKS,
    BID_CARDS,
    BID_VERBS,
    BONUSES,
    FIXED_DEALS,
    PREMIUMS,
    TARGET,
    bid_of,
)
from bot.games.ninety_nine.scoring import NinetyNineResult
from bot.games.ninety_nine.view import NinetyNineView
from bot.games.ninety_nine.words import PREMIUM_NAMES, bid_number, premium_terms, suit_values
from bot.screens.deal import plays_first, tricks_needed
from bot.screens.game import GamePanel, MoveButton, SeatOutcome, cards_to_pick
from bot.screens.layout import Style, dotted, small
from bot.screens.wording import Wording, change_in_words
from bot.text.language import N_, Translator

_SCORING = N_("A trick scores 1 point. An exact bid adds 30, 20 or 10, if 1, 2 or 3 players are exact.")


class NinetyNinePanel(GamePanel[NinetyNineView, NinetyNineResult]):
    def blurb(self, t: Translator) -> str:
        return t("Bid in secret, by the suits of cards you lay aside. Then take exactly the tricks you bid.")

    def deal_count(self, view: NinetyNineView) -> int | None:
        return FIXED_DEALS[view.players] if view.rules.length == "fixed" else None

    def points_heading(self, t: Translator, view: NinetyNineView) -> str:
        has_target = view.rules.length == "hundred" and not view.standing.separate_deals
        return t("Points (game ends at {target})", target=TARGET) if has_target else t("Points")

    def is_in_play(self, view: NinetyNineView) -> bool:
        return not view.bidding

    def facts(self, words: Wording, view: NinetyNineView) -> list[str | None]:
        t = words.t
        trumps = (
            t("Trumps: **{suit}**", suit=words.suit(view.trumps)) if view.trumps else f"**{t('No trumps')}**"
        )
        if not view.bidding:
            # Trumps stand between, so that cards on show do not run into the trick.
            return [*_premium(words, view), trumps]
        first = plays_first(words, view, (view.dealer + 1) % view.players)
        return [trumps, small(" ".join(filter(None, [_why_these_trumps(t, view), first])))]

    def seat_status(self, words: Wording, view: NinetyNineView, seat: int) -> str | None:
        taken, aim = view.taken[seat], view.aim(seat)
        if aim is None:
            return words.t("took {taken}, bid secret", taken=taken)
        bid = aim if view.tricks else bid_number(words.t, aim, view.players)
        return words.t("took {taken}, bid {bid}", taken=taken, bid=bid)

    def prompt(self, words: Wording, view: NinetyNineView) -> str:
        return words.t("Bid with 3 cards.")

    def stakes(self, words: Wording, view: NinetyNineView, picked: Hand) -> list[str | None]:
        if view.seat is None:
            return []
        return (
            _terms_of_a_bid(words, view, _chosen(view, picked))
            if view.bidding
            else _need(words, view, view.seat)
        )

    def choices(self, words: Wording, view: NinetyNineView, picked: Hand) -> list[list[MoveButton]]:
        chosen = _chosen(view, picked)
        return [cards_to_pick(view.hand, chosen), _bid_buttons(words.t, view, chosen)]

    def outcome(self, words: Wording, result: NinetyNineResult, seat: int) -> SeatOutcome:
        t, is_made = words.t, result.made[seat]
        what = t("bid {bid}, took {taken}", bid=result.aim(seat), taken=result.tricks[seat])
        bonus = BONUSES[sum(result.made)] * is_made
        detail = dotted(
            t("Bid with {cards}", cards=words.cards(result.aside[seat])) if result.aside else None,
            t("{points} points for being exact", points=bonus) if bonus else None,
        )
        return SeatOutcome(is_made, what, change_in_words(t, result.scores[seat]), detail)

    def remark(self, words: Wording, result: NinetyNineResult) -> str | None:
        t, premium = words.t, result.premium
        remarks = [t("Each trick scored 1 point.")]
        if premium:
            said = (
                N_("{name} showed the bid and made it, for {points} points more.")
                if result.made[premium.seat]
                else N_("{name} showed the bid and missed, so the others got {points} points each.")
            )
            remarks.append(t(said, name=words.names[premium.seat], points=premium.worth))
        return small(" ".join(remarks))

    def move(self, words: Wording, view: NinetyNineView, move: Move) -> str:
        number = bid_number(words.t, bid_of(move.cards), view.players)
        named = (
            f"{_label(words.t, move)} {number}"
            if move.verb in PREMIUMS
            else words.t("Bid {number}", number=number)
        )
        return f"{named} {words.cards(sorted_hand(move.cards))}"


def _why_these_trumps(t: Translator, view: NinetyNineView) -> str | None:
    if view.standing.separate_deals:
        return t("Trumps are preset here, as daily deals stand alone.")
    if not view.standing.results:
        return None
    last = view.standing.results[-1]
    assert isinstance(last, NinetyNineResult)
    if not view.trumps:
        return t("That is because all 4 bids came out exact last deal.")
    return t.plural(
        "It is the suit worth {count}, as {count} bid came out exact last deal.",
        "It is the suit worth {count}, as {count} bids came out exact last deal.",
        sum(last.made),
    )


def _chosen(view: NinetyNineView, picked: Hand) -> Hand:
    """To change a bid, a tap takes one of its cards back or adds another."""
    return tuple(sorted({*picked} ^ {*view.aside[view.seat or 0]}))


def _has_premiums(view: NinetyNineView) -> bool:
    """The daily bars them. A seat with no legal move is changing its bid at a table."""
    return not view.legal or any(move.verb in PREMIUMS for move in reversed(view.legal))


def _bid_buttons(t: Translator, view: NinetyNineView, chosen: Hand) -> list[MoveButton]:
    if (missing := BID_CARDS - len(chosen)) > 0:
        return [MoveButton(None, t.plural("Tap {count} card", "Tap {count} cards", missing))]
    if missing < 0:
        return [MoveButton(None, t.plural("Put {count} card back", "Put {count} cards back", -missing))]
    made = Move(view.offer or "bid", tuple(sorted(view.aside[view.seat or 0])))
    verbs = BID_VERBS if _has_premiums(view) else ("bid",)
    styles = {Move(verb, chosen): Style.secondary if verb in PREMIUMS else Style.primary for verb in verbs}
    return [MoveButton(move, _label(t, move), None, style, move == made) for move, style in styles.items()]


def _label(t: Translator, move: Move) -> str:
    if move.verb in PREMIUMS:
        return t(PREMIUM_NAMES[move.verb])
    return t.within("one of three buttons", "Bid {number}", number=bid_of(move.cards))


def _premium(words: Wording, view: NinetyNineView) -> list[str | None]:
    t = words.t
    if not view.premium:
        return []
    seat = view.premium.seat
    if seat == view.seat:
        return [t("Everyone sees your bid and hand.") if view.revealed else t("Everyone sees your bid.")]
    name = words.names[seat]
    is_outbid = view.offer and not view.tricks
    return [
        t("{name} shows the hand:", name=name) + f"\n{words.cards(view.revealed)}" if view.revealed else None,
        small(t("{name} bid openly with {cards}", name=name, cards=words.cards(view.aside[seat]))),
        small(t("Only one player may Declare or Reveal, so your bid stays secret.")) if is_outbid else None,
    ]


def _terms_of_a_bid(words: Wording, view: NinetyNineView, chosen: Hand) -> list[str | None]:
    t, standing = words.t, view.aside[view.seat or 0]
    worth = t("They leave your hand, and their suits add up to your bid:") + f"\n{suit_values(words)}"
    scoring = small(t(_SCORING))
    if not chosen:
        return [worth, scoring]
    cards, bid = words.cards(sorted_hand(chosen)), bid_of(chosen)
    if len(chosen) != BID_CARDS:
        return [
            worth,
            t("Picked: {cards}, so far {tricks}", cards=cards, tricks=_tricks(t, str(bid), bid)),
            scoring,
        ]
    if set(standing) == set(chosen):
        said = N_("You bid **{tricks}** with {cards}")
    else:
        said = N_("Picked: {cards}, for **{tricks}**")
    return [
        None if standing else worth,
        t(said, cards=cards, tricks=_tricks(t, bid_number(t, bid, view.players), bid)),
        scoring,
        small(
            " ".join(premium_terms(t)) if _has_premiums(view) else t("The daily has no Declare or Reveal.")
        ),
    ]


def _tricks(t: Translator, written: str, count: int) -> str:
    return t.plural("{number} trick", "{number} tricks", count, number=written)


def _need(words: Wording, view: NinetyNineView, seat: int) -> list[str | None]:
    t, premium = words.t, view.premium
    needed = (view.aim(seat) or 0) - view.taken[seat]
    if not 0 <= needed <= view.tricks_left:
        need, scoring = t("You can no longer make your bid."), t("Each trick still scores 1 point.")
    elif not needed and view.tricks_left == ALL_TRICKS:
        need, scoring = t("You must take **no trick, or all 10**."), t(_SCORING)
    else:
        need, scoring = tricks_needed(t, needed), t(_SCORING)
    if premium and premium.seat == seat:
        scoring += " " + t(
            "Showing it wins {points} points more; a miss gives them to each opponent.", points=premium.worth
        )
    elif premium:
        scoring += " " + t(
            "If {name} misses, you get {points} points.", points=premium.worth, name=words.names[premium.seat]
        )
    return [
        need,
        small(t("You laid aside {cards} as your bid.", cards=words.cards(view.aside[seat]))),
        small(scoring),
    ]


PANEL = NinetyNinePanel()

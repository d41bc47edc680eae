"""Rikiki's part of a player's panel and of the table message."""

from bot.engine.cards import Hand
from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.games.rikiki.rules import SCORING_IN_WORDS, RikikiFault, bid
from bot.games.rikiki.view import RikikiResult, RikikiView
from bot.screens.deal import plays_first, tricks_needed, turned_trumps
from bot.screens.game import GamePanel, MoveButton, SeatOutcome
from bot.screens.layout import Style, dotted, small
from bot.screens.wording import Wording, change_in_words, side_by_side
from bot.text.language import N_, Translator
from bot.text.numbers import signed

_MISS = {
    "rikiki": N_("A miss instead loses 2 a trick over or under."),
    "oh_hell": N_("A miss scores only 1 point a trick."),
    "exact_only": N_("A miss scores no points."),
}


class RikikiPanel(GamePanel[RikikiView, RikikiResult]):
    def blurb(self, t: Translator) -> str:
        return t("Say how many tricks you will take, then take exactly that many.")

    def lobby_note(self, t: Translator, players: int) -> str | None:
        return t("For three players, try /ninety-nine too.") if players == 3 else None

    def deal_count(self, view: RikikiView) -> int:
        return len(view.rules.hand_sizes(view.players))

    def is_in_play(self, view: RikikiView) -> bool:
        return not view.bidding

    def facts(self, words: Wording, view: RikikiView) -> list[str | None]:
        t = words.t
        trumps = turned_trumps(words, view.turned) if view.turned else f"**{t('No trumps')}**"
        if view.bidding:
            return [trumps, *_before_the_play(words, view)]
        if view.tricks:
            return [trumps]
        total = t.plural(
            "The bids add up to {total}, for {count} trick.",
            "The bids add up to {total}, for {count} tricks.",
            view.hand_size,
            total=sum(filter(None, view.bids)),
        )
        call = "🖐️ **Rikiki!** " + t("All bids are shown.") + " " if view.rules.bidding == "secret" else ""
        return [trumps, small(call + total)]

    def seat_status(self, words: Wording, view: RikikiView, seat: int) -> str | None:
        t, made = words.t, view.bids[seat]
        if view.forehead and not view.tricks:
            held = None if seat in dict(view.trick) else view.foreheads[seat]
            return dotted(t("bid {number}", number=made), held and t("holds {card}", card=words.card(held)))
        return t("took {taken}, bid {bid}", taken=view.taken[seat], bid=made)

    def prompt(self, words: Wording, view: RikikiView) -> str:
        return words.t("Will your card win?") if view.forehead else words.t("Bid how many tricks?")

    def stakes(self, words: Wording, view: RikikiView, picked: Hand) -> list[str | None]:
        t, rules = words.t, view.rules
        if view.seat is None:
            return []
        if (made := view.bids[view.seat]) is None:
            return _terms_of_a_bid(t, view)
        needed, miss = made - view.taken[view.seat], t(_MISS[rules.scoring])
        missed = t("You lose 2 points a trick over or under.") if rules.scoring == "rikiki" else miss
        if needed < 0:
            over = t.plural(
                "You are {count} trick over your bid.", "You are {count} tricks over your bid.", -needed
            )
            return [over, small(missed)]
        if needed > view.hand_size - len(view.tricks):
            return [t("You can no longer make your bid."), small(missed)]
        if view.bidding:
            need = t.plural("You bid **{count} trick**.", "You bid **{count} tricks**.", made)
        else:
            need = tricks_needed(t, needed) if made else t("You must take **no trick**.")
        return [
            need,
            small(t("That scores {points} points.", points=rules.score(made, made)) + f" {miss}"),
        ]

    def shows_card_buttons(self, view: RikikiView) -> bool:
        return not (view.bidding or view.forehead)

    def hand(self, words: Wording, view: RikikiView) -> str | None:
        if not view.forehead:
            return super().hand(words, view)
        is_held = view.bidding or all(seat != view.seat for seat, _ in view.trick)
        hidden = words.t("In this deal you see everyone's card but your own.")
        return f"{words.faces.back()} {hidden}" if is_held else None

    def choices(self, words: Wording, view: RikikiView, picked: Hand) -> list[list[MoveButton]]:
        made = None if view.seat is None else view.bids[view.seat]
        style = Style.primary if made is None else Style.secondary
        labels = (
            {1: words.t("Yes"), 0: words.t("No")}
            if view.forehead
            else {n: str(n) for n in range(view.hand_size + 1)}
        )
        moves = {tricks: bid(tricks) for tricks in labels if tricks != view.barred_bid}
        return [[MoveButton(moves.get(n), label, None, style, n == made) for n, label in labels.items()]]

    def outcome(self, words: Wording, result: RikikiResult, seat: int) -> SeatOutcome:
        made, taken = result.bids[seat], result.tricks[seat]
        what = words.t("bid {bid}, took {taken}", bid=made, taken=taken)
        return SeatOutcome(made == taken, what, change_in_words(words.t, result.scores[seat]))

    def move(self, words: Wording, view: RikikiView, move: Move) -> str:
        if view.forehead:
            return words.t("Yes (bid 1)") if move.number else words.t("No (bid 0)")
        return words.t("Bid {number}", number=move.number)


def _before_the_play(words: Wording, view: RikikiView) -> list[str | None]:
    t, in_order = words.t, playing_order(view)
    held = [
        t("{name} holds {card}", name=words.names[seat], card=words.card(card))
        for seat in in_order
        if (card := view.foreheads[seat])
    ]
    bidders = [seat for seat in in_order if view.has_bid[seat]]
    if view.rules.bidding != "secret":
        open_bids = side_by_side(f"{words.who(seat, view.seat)} {view.bids[seat]}" for seat in bidders)
        bids = t("Tricks bid so far: {bids}", bids=open_bids) if bidders else None
    else:
        names = words.listing(bidders, view.seat)
        bids = (
            small(t("Secret bids are in from: {names}", names=names)) if bidders and not view.legal else None
        )
    return [*held, bids, small(plays_first(words, view, in_order[0]))]


def _terms_of_a_bid(t: Translator, view: RikikiView) -> list[str | None]:
    rules, barred = view.rules, view.barred_bid if view.legal else None
    if not view.forehead:
        why = None if barred is None else t(RikikiFault.BID_BARRED.value, number=barred)
        return [why, small(t(SCORING_IN_WORDS[rules.scoring]))]
    answers = {1: t("Yes"), 0: t("No")}
    return [
        t("You may not say {answer}: as dealer you must leave someone wrong.", answer=answer)
        if made == barred
        else small(
            t(
                "{answer}: {right} points if right, {wrong} if wrong",
                answer=answer,
                right=signed(rules.score(made, made)),
                wrong=signed(rules.score(made, 1 - made)),
            )
        )
        for made, answer in answers.items()
    ]


PANEL = RikikiPanel()

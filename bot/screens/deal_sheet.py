"""A finished deal with all hands face up: what its picture shows, and the message around it."""

from bot.engine.cards import sorted_hand
from bot.engine.match import Match
from bot.screens.game import results_of
from bot.screens.layout import Layout, Part, button, picture, row, text, unboxed
from bot.screens.pager import pager
from bot.screens.pictures.deal import DealSheet, SeatSheet
from bot.screens.taps import Tap
from bot.text.cards import suit_name
from bot.text.language import Translator


def deal_sheet(t: Translator, match: Match, deal: int) -> DealSheet:
    """Shows every hand of a deal, so it must never be used for a game that is still running."""
    if not 1 <= deal <= match.deal_number:
        raise ValueError(f"There is no deal {deal} in a game of {match.deal_number}.")
    *_, played = match.before_deal(deal).replay(*match.log[deal - 1])
    view, pack = played.view(None), match.rules.shown_pack
    scores = played.results[-1].scores if len(played.results) == deal else None
    seats = tuple(
        SeatSheet(sorted_hand(hand), view.taken[seat], scores[seat] if scores else None)
        for seat, hand in enumerate(played.log[-1].hands)
    )
    trumps = t("Trumps: {suit}", suit=suit_name(t, view.trumps, pack)) if view.trumps else t("No trumps")
    notes = () if scores else (t("The game ends before this deal is scored."),)
    sheet = DealSheet(deal, pack, view.dealer, trumps, seats, view.tricks, view.trick, notes)
    return results_of(match.game).describe(t, played.deal, sheet)


def pictured_deal(
    t: Translator,
    above: Part,
    turn: Tap,
    deals: int,
    png: bytes | None,
    *below: Part,
    shows_hands: bool = True,
) -> Layout:
    """Returns one deal's picture among `deals`. The number of `turn` is that deal's, from 1."""
    number, filename = turn.number, f"deal-{turn.number}.png"
    previous, following = (
        turn._replace(number=to) if 1 <= to <= deals else None for to in (number - 1, number + 1)
    )
    about = t("Deal {number}, with all hands face up", number=number) if shows_hands else t("Tricks")
    layout = unboxed(
        above,
        picture(filename, about)
        if png
        else text("⚠️ " + t("The picture could not be drawn. Try again in a moment.")),
        pager((t("Previous"), previous), (t("Next"), following)),
        None if png else row(button(t("Try again"), turn)),
        *below,
    )
    return layout._replace(files=((filename, png),)) if png else layout

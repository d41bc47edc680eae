"""Ninety-Nine on the score sheet, in /stats and in /history."""

from bot.games.ninety_nine.deal import NinetyNineDeal
from bot.games.ninety_nine.rules import bid_of
from bot.games.ninety_nine.scoring import NinetyNineResult
from bot.games.ninety_nine.words import PREMIUM_NAMES, bid_number
from bot.screens.game import GameResults
from bot.screens.pictures.deal import DealSheet, SeatSheet
from bot.text.language import N_, Translator

_STATISTICS = {
    "bid": N_("Bids made: **{percent}%** ({successes} of {attempts})"),
    "declare": N_("Declarations won: **{percent}%** ({successes} of {attempts})"),
    "reveal": N_("Reveals won: **{percent}%** ({successes} of {attempts})"),
    "break": N_("Others' premiums broken: **{percent}%** ({successes} of {attempts})"),
}
_LINES = {
    "bid": N_("Bids {bid}, takes {taken}"),
    "declare": N_("Declares {bid}, takes {taken}"),
    "reveal": N_("Reveals {bid}, takes {taken}"),
}


class NinetyNineResults(GameResults[NinetyNineResult]):
    tally_lines = _STATISTICS

    def sheet_entry(self, t: Translator, result: NinetyNineResult, seat: int) -> tuple[str, str]:
        premium, call = result.premium, str(result.aim(seat))
        if premium and premium.seat == seat:
            call = f"{t(PREMIUM_NAMES[premium.verb])} {call}"
        return call, str(result.tricks[seat])

    def describe(self, t: Translator, deal: NinetyNineDeal, sheet: DealSheet) -> DealSheet:
        def with_bid(seat: int, shown: SeatSheet) -> SeatSheet:
            if not (aside := deal.aside[seat]):
                return shown
            # An offer that did not stand remains a plain bid, even here.
            verb = deal.premium.verb if deal.premium and deal.premium.seat == seat else "bid"
            bid = bid_number(t, bid_of(aside), len(deal.aside))
            return shown._replace(line=t(_LINES[verb], bid=bid, taken=shown.taken), discarded=aside)

        return sheet._replace(seats=tuple(with_bid(*seat) for seat in enumerate(sheet.seats)))


RESULTS = NinetyNineResults()

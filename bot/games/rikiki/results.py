"""Rikiki on the score sheet, in /stats and in /history."""

from collections.abc import Mapping
from math import ceil

from bot.engine.game import Tally
from bot.games.rikiki.deal import RikikiDeal
from bot.games.rikiki.view import RikikiResult
from bot.screens.game import GameResults
from bot.screens.pictures.deal import DealSheet
from bot.text.language import Translator

# Beyond this many sizes of hand, neighbours share a line, so that /stats fits a phone.
_MOST_LINES = 5


class RikikiResults(GameResults[RikikiResult]):
    def sheet_entry(self, t: Translator, result: RikikiResult, seat: int) -> tuple[str, str]:
        return str(result.bids[seat]), str(result.tricks[seat])

    def sheet_note(self, t: Translator, result: RikikiResult) -> str:
        return t.plural("{count} card", "{count} cards", result.hand_size)

    def statistics(self, t: Translator, tallies: Mapping[str, Tally]) -> list[str]:
        by_size = sorted((int(key.removeprefix("exact/")), one) for key, one in tallies.items())
        if not by_size:
            return []
        step = ceil(len(by_size) / _MOST_LINES)
        bands = (by_size[at : at + step] for at in range(0, len(by_size), step))
        return [t("Exact bids, by cards in hand:"), *(_exact_bids(t, dict(band)) for band in bands)]

    def describe(self, t: Translator, deal: RikikiDeal, sheet: DealSheet) -> DealSheet:
        seats = tuple(
            seat
            if bid is None
            else seat._replace(line=t("Bids {bid}, takes {taken}", bid=bid, taken=seat.taken))
            for seat, bid in zip(sheet.seats, deal.bids, strict=True)
        )
        forehead = (t("This deal is played on the forehead."),) if deal.forehead else ()
        return sheet._replace(
            seats=seats, turned=(deal.turned,) if deal.turned else (), notes=forehead + sheet.notes
        )


def _exact_bids(t: Translator, by_size: Mapping[int, Tally]) -> str:
    least, most = min(by_size), max(by_size)
    tally = Tally(*map(sum, zip(*by_size.values(), strict=True)))
    return t.plural(
        "{sizes} card: **{percent}%** ({successes} of {attempts})",
        "{sizes} cards: **{percent}%** ({successes} of {attempts})",
        most,
        sizes=f"{least}–{most}" if least < most else most,
        percent=tally.percent,
        **tally._asdict(),
    )


RESULTS = RikikiResults()

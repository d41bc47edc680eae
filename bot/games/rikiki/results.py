"""Rikiki on the score sheet, in /stats and in /history."""

from collections.abc import Mapping

from bot.engine.game import Tally
from bot.games.rikiki.deal import RikikiDeal
from bot.games.rikiki.view import RikikiResult
from bot.screens.game import GameResults
from bot.screens.pictures.deal import DealSheet
from bot.text.language import Translator

_BAR_LENGTH = 8


class RikikiResults(GameResults[RikikiResult]):
    def sheet_entry(self, t: Translator, result: RikikiResult, seat: int) -> tuple[str, str]:
        return str(result.bids[seat]), str(result.tricks[seat])

    def sheet_note(self, t: Translator, result: RikikiResult) -> str:
        return t.plural("{count} card", "{count} cards", result.hand_size)

    def statistics(self, t: Translator, tallies: Mapping[str, Tally]) -> list[str]:
        lines = []
        for size, tally in sorted((int(key.removeprefix("exact/")), one) for key, one in tallies.items()):
            bar = "█" * round(_BAR_LENGTH * tally.successes / tally.attempts)
            lines.append(
                f"{size:>2} {bar:░<{_BAR_LENGTH}} {tally.percent:>3}% {tally.successes}/{tally.attempts}"
            )
        return [t("Exact bids, by cards in hand:"), "```", *lines, "```"] if lines else []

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


RESULTS = RikikiResults()

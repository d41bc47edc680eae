"""Raub on the score sheet, in /stats and in /history."""

from bot.engine.cards import sorted_hand
from bot.games.raub.deal import RaubDeal
from bot.games.raub.scoring import RaubResult, Role
from bot.screens.game import GameResults
from bot.screens.pictures.deal import DealSheet
from bot.text.language import N_, Translator

_SUCCESS: dict[str, str] = {
    Role.DECLARER: N_("Success as declarer: {percent}% ({successes} of {attempts})"),
    Role.FOLLOWER: N_("Success when staying in: {percent}% ({successes} of {attempts})"),
}
_PARTS = {
    Role.DECLARER: N_("Declares, takes {taken}"),
    Role.FOLLOWER: N_("Stays in, takes {taken}"),
    Role.FOLDED: N_("Folds"),
}


class RaubResults(GameResults[RaubResult]):
    tally_lines = _SUCCESS

    def call_heading(self, t: Translator) -> str:
        return t.within("a column of the sheet", "Call")

    def sheet_entry(self, t: Translator, result: RaubResult, seat: int) -> tuple[str, str]:
        role, tricks = result.roles[seat], str(result.tricks[seat])
        if role is None or role is Role.FOLDED:
            return t("Fold") if role else t("Pass"), ""
        if result.muss:
            return "Muss", tricks
        if role is Role.FOLLOWER:
            return t("Stay in"), tricks
        return "Raub" if result.robbed else t("Accept"), tricks

    def sheet_note(self, t: Translator, result: RaubResult) -> str:
        return "Refa" if result.thrown_in else t("double") if result.doubled else ""

    def describe(self, t: Translator, deal: RaubDeal, sheet: DealSheet) -> DealSheet:
        seats = tuple(
            seat._replace(
                line=t(_PARTS[role], taken=seat.taken) if role else "",
                discarded=gone,
                drawn=sorted_hand({*kept, *gone} - {*seat.hand}),
            )
            for seat, role, kept, gone in zip(sheet.seats, deal.roles, deal.hands, deal.discards, strict=True)
        )
        unplayed = deal.result() is not None and not sheet.tricks
        thrown_in = unplayed and deal.trumps is None
        notes = (
            (deal.muss, t("Muss: a seven is turned, so everyone plays.")),
            (deal.robbed, t("Raub: the dealer takes the turned card blind.")),
            (deal.doubled, t("A Refa doubles this deal.")),
            (thrown_in, t("Refa: the deal is thrown in.")),
            (unplayed and not thrown_in, t("Nobody stays in, so the declarer gets all four tricks.")),
        )
        return sheet._replace(
            seats=seats,
            trumps=sheet.trumps if deal.trumps else t("No trumps chosen"),
            turned=deal.turned,
            refused=deal.turned if thrown_in else deal.turned[:-1],
            notes=(*(note for applies, note in notes if applies), *sheet.notes),
        )


RESULTS = RaubResults()

"""What the picture of a deal says in words."""

from bot.games.raub.scoring import Role
from bot.text.cards import suit_name
from bot.text.language import Translator
from bot.ui.pictures.sheet import DealSheet, SeatSheet


def trumps_line(t: Translator, sheet: DealSheet) -> str:
    if sheet.trumps:
        return t("Trumps: {suit}", suit=suit_name(t, sheet.trumps, sheet.pack))
    return t("No trumps") if sheet.no_trumps else t("No trumps chosen")


def notes(t: Translator, sheet: DealSheet) -> list[str]:
    unplayed = sheet.complete and not sheet.tricks
    possible = (
        (sheet.forehead, t("This deal is played on the forehead.")),
        (sheet.muss, t("Muss: a seven is turned, so everyone plays.")),
        (sheet.robbed, t("Raub: the dealer takes the turned card blind.")),
        (sheet.doubled, t("A Refa doubles this deal.")),
        (unplayed and not sheet.trumps, t("Refa: the deal is thrown in.")),
        (unplayed and sheet.trumps, t("Nobody follows, so the declarer gets all four tricks.")),
        (not sheet.complete, t("The game ends before this deal is scored.")),
    )
    return [note for applies, note in possible if applies]


def seat_line(t: Translator, seat: SeatSheet) -> str:
    if seat.bid is not None:
        return t("Bids {bid}, takes {taken}", bid=seat.bid, taken=seat.taken)
    match seat.role:
        case Role.DECLARER:
            return t("Declares, takes {taken}", taken=seat.taken)
        case Role.FOLLOWER:
            return t("Follows, takes {taken}", taken=seat.taken)
        case Role.FOLDED:
            return t("Folds")
        case None:
            return ""


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"

"""What Ninety-Nine's panel, results and lesson all say."""

from bot.games.ninety_nine.rules import ALL_TRICKS, PREMIUMS, SUIT_VALUES, TRICKS
from bot.screens.wording import Wording, side_by_side
from bot.text.language import N_, Translator

PREMIUM_NAMES = {"declare": N_("Declare"), "reveal": N_("Reveal")}


def suit_values(words: Wording) -> str:
    return side_by_side(
        f"{words.faces.suit(suit, words.pack)} **{value}**" for suit, value in SUIT_VALUES.items()
    )


def bid_number(t: Translator, bid: int, players: int) -> str:
    return t.alternatives(["0", str(ALL_TRICKS)]) if bid == 0 and TRICKS[players] == ALL_TRICKS else str(bid)


def premium_terms(t: Translator) -> list[str]:
    return [
        t("**Declare** shows your bid, to stake {points} points more.", points=PREMIUMS["declare"]),
        t("**Reveal** shows your hand too, to stake {points}.", points=PREMIUMS["reveal"]),
        t("If you miss, each opponent wins the stake."),
    ]

"""Why something was not done, in words for whoever asked."""

from typing import NamedTuple, Self

from bot.engine.game import Games
from bot.engine.house_rules import Pack
from bot.engine.moves import IllegalMove
from bot.text.cards import suit_name, suit_sign
from bot.text.language import Translator


class Offer(NamedTuple):
    """Describes a button under a refusal, for what it says to do. Its label is marked with N_."""

    label: str
    action: str
    target: int = 0
    choice: str = ""


class Refusal(Exception):
    """A refusal is an expected "no". Its message is marked with N_, and translated for whoever gets it."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values
        self.offers: tuple[Offer, ...] = ()

    def offering(self, *offers: Offer) -> Self:
        self.offers = offers
        return self

    def words(self, t: Translator) -> str:
        return t(self.message, **self.values)


class NothingHere(Refusal):
    """Its message goes on to name the {commands} that open a table."""

    def __init__(self, message: str, games: Games) -> None:
        super().__init__(message)
        self._games = games
        self.offering(*(Offer(game.title, "open_table", choice=name) for name, game in games.items()))

    def words(self, t: Translator) -> str:
        return t(self.message, commands=any_command(t, self._games))


def any_command(t: Translator, games: Games, form: str = "/{}") -> str:
    return t.alternatives(form.format(game.command.name) for game in games.values())


def explain(t: Translator, illegal: IllegalMove, pack: Pack = "french") -> str:
    suit = illegal.suit and f"{suit_sign(illegal.suit, pack)} {suit_name(t, illegal.suit, pack)}"
    return t(illegal.fault.value, suit=suit, number=illegal.number)

"""A guided game: set cards and a script, played by the real rules. A step's number is its whole state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.engine.game import Game
from bot.engine.house_rules import HouseRules
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.notation import parse_cards, parse_move, parse_seat_move

LEARNER = 0
PLAYERS = 3


class SetCards(NamedTuple):
    """They run from seven to ace if the game can be shown with the Hungarian pack."""

    hands: Sequence[str]
    stock: str = ""
    """The stock needs only the cards that the deal draws."""


class LessonStep(NamedTuple):
    """A step is one screen of a lesson. Its moves are written as in a record."""

    says: str
    deals: SetCards | None = None
    """The step begins a deal with these cards."""
    after: str = ""
    """These moves are made before the step is shown, as in "1 play AH, 2 play 7H"."""
    move: str = ""
    """This is the learner's move, as in "play KH". Without one, the step is only read."""
    otherwise: str = ""
    """This answers any other legal move, so it must be true of them all. The rules answer an illegal one."""


class GuidedGame(NamedTuple):
    rules: HouseRules
    first_dealer: int
    steps: Sequence[LessonStep]

    def position(self, game: Game[Any, Any], number: int) -> Match:
        """Returns the match as that step shows it. Steps count from 0."""
        match = Match.new(game, self.rules, PLAYERS, self.first_dealer)
        for at, step in enumerate(self.steps[: number + 1]):
            if step.deals:
                hands, stock = step.deals
                match = match.start_deal([parse_cards(hand) for hand in hands], parse_cards(stock))
            for written in filter(None, step.after.split(",")):
                match = match.apply(*parse_seat_move(game, written))
            if step.move and at < number:
                match = match.apply(LEARNER, parse_move(game, step.move))
        return match

    def accepts(self, game: Game[Any, Any], number: int, move: Move) -> bool:
        """Tells whether the step asks for this move. Raises IllegalMove if the rules forbid it."""
        self.position(game, number).apply(LEARNER, move)
        asked = self.steps[number].move
        return bool(asked) and move == parse_move(game, asked)

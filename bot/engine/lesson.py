"""A guided deal: set cards and a script, played by the real rules. A step's number is its whole state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.engine.game import Game
from bot.engine.house_rules import HouseRules
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.notation import parse_cards, parse_move, parse_seat_move

LEARNER = 0
PLAYERS = 3


class LessonStep(NamedTuple):
    """A step is one screen of a lesson. Its moves are written as in a record."""

    says: str
    """The step's text is one sentence."""
    after: Sequence[str] = ()
    """These are the others' moves since the step before, as in "1 play AH"."""
    move: str = ""
    """This is the learner's move, as in "play KH". Without one, the step is only read."""
    otherwise: str = ""
    """This answers any other legal move, so it must be true of them all. The rules answer an illegal one."""


class GuidedDeal(NamedTuple):
    """Its cards run from seven to ace if the game can be shown with the Hungarian pack."""

    rules: HouseRules
    dealer: int
    hands: Sequence[str]
    stock: str
    """The stock needs only the cards that the deal draws."""
    steps: Sequence[LessonStep]
    """The deal must be over at the last step."""

    def position(self, game: Game[Any, Any], number: int) -> Match:
        """Returns the match as that step shows it. Steps count from 0."""
        match = Match.new(game, self.rules, PLAYERS, self.dealer)
        match = match.start_deal([parse_cards(hand) for hand in self.hands], parse_cards(self.stock))
        for at, step in enumerate(self.steps[: number + 1]):
            for written in step.after:
                match = match.apply(*parse_seat_move(game, written))
            if step.move and at < number:
                match = match.apply(LEARNER, parse_move(game, step.move))
        return match

    def accepts(self, game: Game[Any, Any], number: int, move: Move) -> bool:
        """Tells whether the step asks for this move. Raises IllegalMove if the rules forbid it."""
        self.position(game, number).apply(LEARNER, move)
        asked = self.steps[number].move
        return bool(asked) and move == parse_move(game, asked)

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
    """One screen. Moves are written as in a record."""

    says: str
    """One sentence."""
    after: Sequence[str] = ()
    """The others' moves since the step before, as in "1 play AH"."""
    move: str = ""
    """The learner's, as in "play KH". Without one, the step is only read."""
    otherwise: str = ""
    """Answers any other legal move, so it must be true of them all. The rules answer an illegal one."""


class GuidedDeal(NamedTuple):
    """Its cards run from seven to ace if the game can be shown with the Hungarian pack."""

    rules: HouseRules
    dealer: int
    hands: Sequence[str]
    stock: str
    """As far as it is needed."""
    steps: Sequence[LessonStep]
    """At the last one the deal is over."""

    def position(self, game: Game[Any, Any], number: int) -> Match:
        """The match as that step shows it. Steps count from 0."""
        match = Match.new(game, self.rules, PLAYERS, self.dealer)
        match = match.start_deal([parse_cards(hand) for hand in self.hands], parse_cards(self.stock))
        for at, step in enumerate(self.steps[: number + 1]):
            for written in step.after:
                match = match.apply(*parse_seat_move(game, written))
            if step.move and at < number:
                match = match.apply(LEARNER, parse_move(game, step.move))
        return match

    def accepts(self, game: Game[Any, Any], number: int, move: Move) -> bool:
        """Whether it is the move that the step asks for. Raises IllegalMove if the rules forbid it."""
        self.position(game, number).apply(LEARNER, move)
        asked = self.steps[number].move
        return bool(asked) and move == parse_move(game, asked)

"""Works out where a game stands from the answers that were given."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.game import DealResult, part_of
from bot.engine.match import Match
from bot.engine.questions import Asking, Outline, Question
from bot.tables.table import Setup


class PadPosition(NamedTuple):
    match: Match
    """It has the completed deals, and no cards."""
    question: Question | None = None
    """It is None once the game is over."""
    is_between_deals: bool = True
    """Nothing has been answered about the next deal."""

    @property
    def dealer(self) -> int:
        return _dealer(self.match)

    @property
    def outline(self) -> Outline:
        outline: Outline = part_of(self.match.game, "pad").outline(self.match.rules, self.match.players)
        return outline


def replay(setup: Setup, players: int, answers: Iterable[str]) -> PadPosition:
    """The first seat deals first. An answer that is the only one possible gives itself, and is not stored."""
    match, given = Match.new(setup.game, setup.rules, players, first_dealer=0), deque(answers)
    while not match.finished:
        asking: Asking[DealResult] = part_of(setup.game, "pad").ask(
            setup.rules, players, _dealer(match), match.results
        )
        question, is_between_deals = next(asking), not given
        try:
            while given or len(question.answers) == 1:
                possible = {str(answer): answer for answer in question.answers}
                question = asking.send(
                    possible[given.popleft()] if len(possible) > 1 else question.answers[0]
                )
        except StopIteration as done:
            match = match.with_result(done.value)
        else:
            return PadPosition(match, question, is_between_deals)
    return PadPosition(match)


def _dealer(match: Match) -> int:
    return len(match.results) % match.players

"""A score pad, and all that can be done to one. Each change gives a new pad."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.clock import DAY
from bot.tables.real_cards import finished_table
from bot.tables.table import Place, Seat, Setup, Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.scorepad.model.replay import PadPosition, replay

UNDO = "undo"
KEPT_DAYS = 30
"""A pad that does not count goes this long after its last change."""
UNFINISHED_A_PERSON = 5
"""One person can keep this many unfinished pads in one server."""
# A game of Raub need never end, but each tap replays the log, and the sheet must fit in a picture.
MOST_DEALS, MOST_STEPS = 200, 5000


@dataclass(frozen=True)
class Pad:
    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    """Only a player who was mentioned has a user id."""
    scorer_id: int | None
    """This person opened it, and need not be playing. It is None once they delete their data."""
    opened_at: float
    expires_at: float | None
    """It is None once the game counts."""
    rematch_of: int | None = None
    message_id: int = 0
    log: tuple[str, ...] = ()
    """This holds every answer and every UNDO, in order."""
    confirmed: frozenset[int] = frozenset()
    """These seats have confirmed the result."""
    counted: Table | None = field(default=None, repr=False)
    """This is the game as the league has it."""

    @property
    def step(self) -> int:
        """Names what the pad shows, for its buttons. Undo raises it too, so no number comes round again."""
        return len(self.log)

    @cached_property
    def answers(self) -> list[str]:
        standing: list[str] = []
        for entry in self.log:
            if entry == UNDO:
                standing.pop()
            else:
                standing.append(entry)
        return standing

    @cached_property
    def position(self) -> PadPosition:
        return replay(self.setup, len(self.seats), self.answers)

    @property
    def is_finished(self) -> bool:
        return self.position.question is None

    @property
    def can_undo(self) -> bool:
        return bool(self.answers) and self.counted is None

    @property
    def members(self) -> dict[int, int]:
        """Maps the user id of each mentioned player to their seat."""
        return {seat.user_id: number for number, seat in enumerate(self.seats) if seat.user_id}

    @property
    def unconfirmed(self) -> list[int]:
        return [seat for seat in self.members.values() if seat not in self.confirmed]

    def took(self, step: int, entry: str) -> bool:
        """Tells whether that is what was entered at that step, by whoever."""
        return self.log[step : step + 1] == (entry,)

    def as_table(self, ended_at: float) -> Table:
        """Returns the finished game as it counts, or as it would."""
        return self.counted or finished_table(
            self.id,
            self.place,
            self.setup,
            self.seats,
            self.position.match,
            started_at=self.opened_at,
            ended_at=ended_at,
        )

    def require_user(self, user_id: int) -> None:
        if user_id != self.scorer_id and user_id not in self.members:
            raise Refusal(N_("Only whoever opened this score pad and its @mentioned players can do that."))


def expiry(now: float) -> float:
    return now + KEPT_DAYS * DAY


def enter(pad: Pad, now: float, user_id: int, step: int, entry: str) -> Pad:
    """Takes an answer or UNDO. One that was meant for another step changes nothing."""
    pad.require_user(user_id)
    question = pad.position.question
    is_possible = pad.can_undo if entry == UNDO else question and entry in map(str, question.answers)
    if step != pad.step or not is_possible:
        return pad
    if pad.step >= MOST_STEPS or (entry != UNDO and len(pad.position.match.results) >= MOST_DEALS):
        raise Refusal(N_("This score pad is full. Open another with /scorepad."))
    return replace(pad, log=(*pad.log, entry), confirmed=frozenset(), expires_at=expiry(now))


def confirm(pad: Pad, now: float, person: Seat, step: int) -> Pad:
    """It leaves the step as it is, so that several people can confirm at once. The last makes it count."""
    if (seat := pad.members.get(person.user_id or 0)) is None:
        raise Refusal(N_("Only the @mentioned players confirm the result."))
    if step != pad.step or not pad.is_finished or pad.counted or seat in pad.confirmed:
        return pad
    # The league stores this name, which must not be one that they have changed since the pad was opened.
    seats = (*pad.seats[:seat], pad.seats[seat]._replace(name=person.name), *pad.seats[seat + 1 :])
    pad = replace(pad, seats=seats, confirmed=pad.confirmed | {seat}, expires_at=expiry(now))
    return pad if pad.unconfirmed else replace(pad, counted=pad.as_table(now), expires_at=None)

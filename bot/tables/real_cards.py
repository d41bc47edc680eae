"""A game played with real cards, of which Adut knows each deal's result and no card."""

from bot.engine.match import Match
from bot.tables.results import Placing, Result
from bot.tables.table import Ending, Place, Seat, Setup, Table


def known_by_name(name: str | None) -> Seat:
    """Returns the seat of a person who has no part in the league. An erased name is None."""
    return Seat(is_person=True, name=name or "")


def finished_table(
    table_id: int,
    place: Place,
    setup: Setup,
    seats: tuple[Seat, ...],
    match: Match,
    *,
    started_at: float,
    ended_at: float,
) -> Table:
    """Only the seats with a Discord id count in the league. The others are ignored, as computers are."""
    game = setup.game
    order = sorted(match.totals, reverse=not game.lowest_wins)
    placings = tuple(
        Placing(seat.user_id is not None, total, order.index(total) + 1, quit=False)
        for seat, total in zip(seats, match.totals, strict=True)
    )
    has_rivals = sum(placing.is_person for placing in placings) >= 2
    is_ranked = has_rivals and game.is_long_enough_to_rank(setup.rules, len(seats))
    result = Result(placings, counted=True, ranked=is_ranked, has_real_cards=True)
    return Table(
        table_id,
        place,
        setup,
        seats,
        since=ended_at,
        started_at=started_at,
        match=match,
        ending=Ending.PLAYED_OUT,
        result=result,
    )

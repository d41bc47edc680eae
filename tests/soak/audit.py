"""Compares what people tapped, and were told, with the records of the finished games."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.engine.notation import parse_move
from bot.store import games
from bot.store.connection import Connection
from bot.tables.table import Author, Ending, Table, TurnClock
from tests.soak.witness import Tapped

Decision = tuple[int, int]
"""A person, and the number on their buttons."""


async def audit(db: Connection, taps: list[Tapped]) -> AsyncIterator[str]:
    """Yields whatever is wrong."""
    if await db.rows("PRAGMA integrity_check") != [("ok",)]:
        yield "the database fails its integrity check"
    async for problem in _check_league(db):
        yield problem
    by_table = defaultdict(list)
    for tapped in taps:
        if tapped.tap.target and not tapped.tap.action.startswith(("daily", "night", "pad")):
            by_table[tapped.tap.target].append(tapped)
    stored = Counter(
        table_id for (table_id,) in await db.rows("SELECT table_id FROM games JOIN records ON game_id = id")
    )
    for table_id in by_table.keys() | stored.keys():
        table = await games.load(db, table_id)
        if table is None or stored[table_id] != 1:
            yield f"table {table_id:x} has {stored[table_id]} results"
            continue
        tapped = by_table[table_id]
        for problem in (*_check_seats(table, tapped), *check_moves(table, tapped), *_check_result(table)):
            yield f"table {table_id:x}: {problem}"


async def _check_league(db: Connection) -> AsyncIterator[str]:
    """Each person's running total of games must be the number of games that they were placed in."""
    placed = await db.rows("SELECT player_id, count(*) FROM placings WHERE player_id NOT NULL GROUP BY 1")
    counted = await db.rows("SELECT player_id, sum(games) FROM totals WHERE span = 0 GROUP BY 1")
    for player_id, games_played in sorted(set(placed) ^ set(counted)):
        yield f"player {player_id}: the placings and the league differ, and one has {games_played} games"


def _check_seats(table: Table, taps: list[Tapped]) -> Iterator[str]:
    people = [seat.user_id for seat in table.seats if seat.is_person]
    answered = Counter((one.tap.action, one.user_id) for one in taps if one.answer)
    if len(set(people)) != len(people):
        yield "somebody is seated twice"
    for (action, user_id), count in answered.items():
        if action in ("join", "start") and (count > 1 or user_id not in people):
            yield f"{user_id} was told {count} times of a {action}, and the seats are {people}"


class Made(NamedTuple):
    move: str
    author: Author
    legal: set[str]
    was_only_card: bool


def check_moves(table: Table, taps: list[Tapped]) -> Iterator[str]:
    """`taps` are in the order in which they were made."""
    made, by_decision = dict(decisions(table)), defaultdict(list)
    for one in taps:
        if one.tap.action in ("move", "ahead", "revise"):
            # A secret bid is revised from a panel that is drawn for the decision after it.
            number = one.tap.number - (one.tap.action == "revise")
            choice = one.tap.choice and str(parse_move(table.setup.game, one.tap.choice))
            by_decision[one.user_id, number].append(replace(one, tap=one.tap._replace(choice=choice)))
    for decision in made.keys() | by_decision.keys():
        for problem in _check_decision(made.get(decision), by_decision[decision]):
            yield f"{decision} {problem}"
    yield from _check_picks_were_kept(table, made, taps)


def _check_decision(made: Made | None, taps: list[Tapped]) -> Iterator[str]:
    if sum(one.tap.action == "move" and one.is_acknowledged for one in taps) > 1:
        yield "was acknowledged twice"
    is_theirs = made and made.author in (Author.PERSON, Author.GUEST)
    if made and is_theirs and not made.was_only_card and all(one.tap.choice != made.move for one in taps):
        yield f"is {made.move} in the record, which nobody tapped"
    last = max((at for at, one in enumerate(taps) if one.is_acknowledged), default=None)
    if last is None:
        return
    promised, later = taps[last].tap, [one.tap for one in taps[last + 1 :]]
    if promised.action == "ahead":
        # A pick binds only if it turns out to be legal. A later tap may have counted without an answer.
        if made is None or promised.choice not in made.legal or any(tap.action == "ahead" for tap in later):
            return
    else:
        later = [tap for tap in later if tap.action == "revise"]
    stands = {tap.choice for tap in (promised, *later)}
    if made is None or made.move not in stands or not (is_theirs or made.author is Author.FORCED):
        yield f"was acknowledged as {promised.choice}, but the record has {made and made[:2]}"


def _check_picks_were_kept(table: Table, made: dict[Decision, Made], taps: list[Tapped]) -> Iterator[str]:
    """After a lost pick they are asked again, and the record cannot tell that from a change of mind."""
    picks: dict[Decision, list[Tapped]] = defaultdict(list)
    for one in taps:
        if one.tap.action == "ahead":
            picks[one.user_id, one.tap.number].append(one)
    for one in taps:
        for asked in one.answer.doing("move")[:1] if one.answer else ():
            decision = (one.user_id, asked.number)
            pick = next((pick for pick in picks[decision][::-1] if pick.made_at < one.answered_at), None)
            # A tap that is made before the pick is answered may overtake it.
            if pick and pick.is_acknowledged and pick.tap.choice and pick.answered_at < one.made_at:
                move = str(parse_move(table.setup.game, pick.tap.choice))
                if decision in made and move in made[decision].legal:
                    yield f"{decision} was picked ahead as {move}, and then asked for"


def decisions(table: Table) -> Iterator[tuple[Decision, Made]]:
    played = table.running_match()
    match = played.before_deal(1)
    starters = sum(seat.starter.is_person for seat in table.seats)
    may_play_itself = starters == 1 or table.setup.clock is TurnClock.SLOW
    for deal, authors in zip(played.log, table.authors, strict=True):
        *before_each, match = match.replay(*deal)
        for before, (seat, move), author in zip(before_each, deal.moves, authors, strict=True):
            legal = set(map(str, before.legal(seat)))
            was_only_card = len(legal) == 1 and move.verb == "play" and may_play_itself
            decision = (table.seats[seat].user_id or 0, before.decision(seat))
            yield decision, Made(str(move), author, legal, was_only_card)


def _check_result(table: Table) -> Iterator[str]:
    match, result = table.running_match(), table.result
    assert result is not None
    if table.ending is not Ending.PLAYED_OUT or not match.finished or not result.counted:
        yield f"it ended as {table.ending}"
    if tuple(placing.total for placing in result.placings) != match.totals:
        yield "its placings differ from its record"

"""Compares what people tapped, and were told, with the records of the finished games."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from sqlite3 import Connection

from benchmarks.soak.witness import Tapped
from bot.games.match import Match
from bot.games.notation import parse_move
from bot.store import games
from bot.tables.table import Author, Ending, Table


def is_acknowledged(tapped: Tapped) -> bool:
    """A final panel answers both the last move and a tap that came too late, so it promises nothing."""
    return bool(tapped.answer and not tapped.answer.has_notice and not tapped.answer.is_final)


def audit(db: Connection, taps: list[Tapped]) -> Iterator[str]:
    """Yields whatever is wrong."""
    if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        yield "the database fails its integrity check"
    yield from _check_league(db)
    by_table = defaultdict(list)
    for tapped in taps:
        by_table[tapped.tap.table_id].append(tapped)
    stored = Counter(table_id for (table_id,) in db.execute("SELECT table_id FROM games"))
    for table_id in by_table.keys() | stored.keys():
        table = games.load(db, table_id)
        if table is None or stored[table_id] != 1:
            yield f"table {table_id:x} has {stored[table_id]} results"
            continue
        for problem in (*_check_seats(table, by_table[table_id]), *_check_moves(table, by_table[table_id])):
            yield f"table {table_id:x}: {problem}"
        yield from (f"table {table_id:x}: {problem}" for problem in _check_result(table))


def _check_league(db: Connection) -> Iterator[str]:
    """Each person's running total of games must be the number of games that they were placed in."""
    placed = db.execute("SELECT player_id, count(*) FROM placings WHERE player_id NOT NULL GROUP BY 1")
    counted = db.execute("SELECT player_id, sum(games) FROM totals WHERE week = 0 GROUP BY 1")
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


def _check_moves(table: Table, taps: list[Tapped]) -> Iterator[str]:
    made = dict(_decisions(table))
    tried, acknowledged = defaultdict(set), defaultdict(list)
    for tapped in taps:
        if tapped.tap.action == "move":
            decision, move = (tapped.user_id, tapped.tap.decision), str(parse_move(tapped.tap.choice))
            tried[decision].add(move)
            if is_acknowledged(tapped):
                acknowledged[decision].append(move)
    for decision, moves in acknowledged.items():
        move, author = made.get(decision, ("nothing", None))
        if moves != [move] or author not in (Author.PERSON, Author.FORCED):
            yield f"{decision} was acknowledged as {moves}, but the record has {move} by {author}"
    for decision, (move, author) in made.items():
        if author is Author.PERSON and move not in tried[decision]:
            yield f"the record has {move} for {decision}, which nobody tapped"


def _decisions(table: Table) -> Iterator[tuple[tuple[int, int], tuple[str, Author]]]:
    played = table.running_match()
    match = Match.new(played.game, played.rules, played.players, played.first_dealer)
    for deal, authors in zip(played.log, table.authors, strict=True):
        match = match.start_deal(deal.hands, deal.stock)
        for (seat, move), author in zip(deal.moves, authors, strict=True):
            yield (table.seats[seat].user_id or 0, match.decision(seat)), (str(move), author)
            match = match.apply(seat, move)


def _check_result(table: Table) -> Iterator[str]:
    match, result = table.running_match(), table.result
    assert result is not None
    if table.ending is not Ending.PLAYED_OUT or not match.finished or not result.counted:
        yield f"it ended as {table.ending}"
    if tuple(placing.total for placing in result.placings) != match.totals:
        yield "its placings differ from its record"

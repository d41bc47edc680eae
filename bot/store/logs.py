"""The deals and moves of a running game.

A completed deal also has its result, so that a start need not replay it. That is only a shortcut: where the
checksum or the result does not fit, the deal is replayed, and that decides whether the game is damaged.
"""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection

import orjson
from pydantic import TypeAdapter, ValidationError

from bot.games.game import DealResult
from bot.games.match import DealLog, Match
from bot.games.notation import parse_cards, parse_seat_move, write_seat_moves
from bot.games.registry import GAMES
from bot.tables.table import Author, Setup, Table

_AUTHORS = {author.value: author for author in Author}
# A view tells what happened in the deal in hand and in the one before it.
_DEALS_ALWAYS_REPLAYED = 2
_RESULTS = {name: TypeAdapter[DealResult](game.result_type) for name, game in GAMES.items()}


def append(db: Connection, before: Table | None, after: Table) -> None:
    match, stored = after.running_match(), before.authors if before else ()
    for at in range(max(0, len(stored) - 1), len(match.log)):
        deal, key = match.log[at], (after.id, at + 1)
        if at >= len(stored):
            dealer = (match.first_dealer + at) % match.players
            db.execute("INSERT INTO deals VALUES (?, ?, ?, ?, ?, NULL, NULL)", (*key, dealer, *_cards(deal)))
        first = len(stored[at]) if at < len(stored) else 0
        for number, move in enumerate(write_seat_moves(deal.moves[first:]), first):
            db.execute(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
                (*key, number + 1, move, after.authors[at][number]),
            )
        if at < len(match.results):
            result = orjson.dumps(match.results[at]).decode()
            db.execute(
                "UPDATE deals SET result = ?, checksum = ? WHERE table_id = ? AND deal = ?",
                (result, _checksum([*_cards(deal), *write_seat_moves(deal.moves), result]), *key),
            )


def load(
    db: Connection, table_id: int, setup: Setup, players: int
) -> tuple[Match, tuple[tuple[Author, ...], ...]]:
    deals = db.execute(
        "SELECT deal, dealer, hands, stock, result, checksum FROM deals WHERE table_id = ? ORDER BY deal",
        (table_id,),
    ).fetchall()
    match = Match.new(setup.game, setup.rules, players, first_dealer=deals[0][1])
    authors = []
    for number, _, hands, stock, result, checksum in deals:
        rows = db.execute(
            "SELECT move, author FROM moves WHERE table_id = ? AND deal = ? ORDER BY number",
            (table_id, number),
        ).fetchall()
        moves = [move for move, _ in rows]
        dealt = tuple(map(parse_cards, hands.split(",")))
        deal = DealLog(dealt, parse_cards(stock), tuple(map(parse_seat_move, moves)))
        if number != match.deal_number + 1 or not match.awaits_deal:
            raise ValueError(f"deal {number} does not follow a completed one")
        is_old = number <= len(deals) - _DEALS_ALWAYS_REPLAYED
        is_intact = is_old and result and checksum == _checksum([hands, stock, *moves, result])
        known = _result(setup, result) if is_intact else None
        match = match.with_completed(deal, known) if known else _replay(match, deal)
        authors.append(tuple([_AUTHORS[author] for _, author in rows]))
    (last_move,) = db.execute(
        "SELECT max(number) FROM moves WHERE table_id = ? AND deal = ?", (table_id, len(deals))
    ).fetchone()
    if (last_move or 0) != len(authors[-1]):
        raise ValueError(f"deal {len(deals)} lacks a move")
    if not match.to_move():
        raise ValueError("the last deal is missing")
    return match, tuple(authors)


def _replay(match: Match, deal: DealLog) -> Match:
    has_right_sizes = [len(hand) for hand in deal.hands] == [match.next_hand_size] * match.players
    if not has_right_sizes or sorted(sum(deal.hands, deal.stock)) != sorted(match.game.pack(match.rules)):
        raise ValueError(f"deal {match.deal_number + 1} does not fit the game")
    match = match.start_deal(deal.hands, deal.stock)
    for seat, move in deal.moves:
        match = match.apply(seat, move)
    return match


def _result(setup: Setup, stored: str) -> DealResult | None:
    try:
        return _RESULTS[setup.game.name].validate_json(stored)
    except ValidationError:  # Another version's results had other fields.
        return None


def _cards(deal: DealLog) -> tuple[str, str]:
    return ",".join(" ".join(hand) for hand in deal.hands), " ".join(deal.stock)


def _checksum(parts: Iterable[str]) -> int:
    return zlib.crc32("\n".join(parts).encode())

"""The deals and moves of a running game.

A completed deal also has its result, so that a start need not replay it. That is only a shortcut: where the
checksum or the result does not fit, the deal is replayed, and that decides whether the game is damaged.
"""

import zlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import groupby
from operator import itemgetter

import orjson
from pydantic import TypeAdapter, ValidationError

from bot.engine.game import DealResult
from bot.engine.match import DealLog, Match
from bot.engine.notation import parse_cards, parse_seat_move, write_seat_moves
from bot.store.connection import Connection
from bot.tables.table import Author, Setup, Table

_AUTHORS = {author.value: author for author in Author}
# A view tells what happened in the deal in hand and in the one before it.
_DEALS_ALWAYS_REPLAYED = 2
reader_of: Callable[..., TypeAdapter[DealResult]] = cache(TypeAdapter)


def append(db: Connection, before: Table | None, after: Table) -> None:
    match, stored = after.running_match(), before.authors if before else ()
    for at in range(max(0, len(stored) - 1), len(match.log)):
        deal, key = match.log[at], (after.id, at + 1)
        first = len(stored[at]) if at < len(stored) else 0
        if first == len(deal.moves) and before and before.match is not match:
            first = 0  # Nothing was added, so a secret move was revised.
        for number, move in enumerate(write_seat_moves(deal.moves[first:]), first):
            db.queue(
                "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?)",
                (*key, number + 1, move, after.authors[at][number]),
            )
        result = orjson.dumps(match.results[at]).decode() if at < len(match.results) else None
        if result or at >= len(stored):
            checksum = result and _checksum([*_cards(deal), *write_seat_moves(deal.moves), result])
            dealt = (*key, (match.first_dealer + at) % match.players, *_cards(deal))
            db.queue("INSERT OR REPLACE INTO deals VALUES (?, ?, ?, ?, ?, ?, ?)", (*dealt, result, checksum))


async def load(
    db: Connection, table_id: int, setup: Setup, players: int
) -> tuple[Match, tuple[tuple[Author, ...], ...]]:
    deals = await db.rows(
        "SELECT deal, dealer, hands, stock, result, checksum FROM deals WHERE table_id = ? ORDER BY deal",
        (table_id,),
    )
    query = "SELECT deal, number, move, author FROM moves WHERE table_id = ? ORDER BY deal, number"
    made = {deal: list(rows) for deal, rows in groupby(await db.rows(query, (table_id,)), itemgetter(0))}
    match = Match.new(setup.game, setup.rules, players, first_dealer=deals[0][1])
    authors, parse = [], partial(parse_seat_move, setup.game)
    for number, _, hands, stock, result, checksum in deals:
        rows = made.get(number, [])
        moves = [row[2] for row in rows]
        dealt = tuple(map(parse_cards, hands.split(",")))
        deal = DealLog(dealt, parse_cards(stock), tuple(map(parse, moves)))
        if rows and rows[-1][1] != len(rows):
            raise ValueError(f"deal {number} lacks a move")
        if number != match.deal_number + 1 or not match.awaits_deal:
            raise ValueError(f"deal {number} does not follow a completed one")
        is_old = number <= len(deals) - _DEALS_ALWAYS_REPLAYED
        is_intact = is_old and result and checksum == _checksum([hands, stock, *moves, result])
        known = _result(setup, result) if is_intact else None
        match = match.with_completed(deal, known) if known else _replay(match, deal)
        authors.append(tuple([_AUTHORS[row[3]] for row in rows]))
    if not match.to_move():
        raise ValueError("the last deal is missing")
    return match, tuple(authors)


def _replay(match: Match, deal: DealLog) -> Match:
    has_right_sizes = [len(hand) for hand in deal.hands] == [match.next_hand_size] * match.players
    if not has_right_sizes or sorted(sum(deal.hands, deal.stock)) != sorted(match.pack):
        raise ValueError(f"deal {match.deal_number + 1} does not fit the game")
    *_, match = match.replay(*deal)
    return match


def _result(setup: Setup, stored: str) -> DealResult | None:
    try:
        return reader_of(setup.game.result_type).validate_json(stored)
    except ValidationError:  # Another version's results had other fields.
        return None


def _cards(deal: DealLog) -> tuple[str, str]:
    return ",".join(" ".join(hand) for hand in deal.hands), " ".join(deal.stock)


def _checksum(parts: Iterable[str]) -> int:
    return zlib.crc32("\n".join(parts).encode())
